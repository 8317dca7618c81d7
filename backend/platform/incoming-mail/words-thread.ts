// A stranger's HTML can take minutes to convert, so that is done in a thread.
import { Thread } from '../thread.js';
import type { Words, Written } from './words.js';

const PATIENCE_MS = 20_000;
const MEMORY_MB = 400;

const reader = new Thread<[Written, string[]?], Words>('platform/incoming-mail/words-worker', PATIENCE_MS, {
  resourceLimits: { maxOldGenerationSizeMb: MEMORY_MB },
});

/** `wordsOf`. HTML that cannot be converted in good time gives way to the plain text; with none, there is no result. */
export async function readWords(
  { subject, text, html, files }: Written,
  ourNames?: string[],
): Promise<Words | undefined> {
  let words = await reader.ask([{ subject, text, html, files }, ourNames]);
  if (html && text.trim()) words ??= await reader.ask([{ subject, text, html: '', files }, ourNames]);
  return (
    words && { ...words, files: words.files.map((file) => ({ ...file, bytes: Buffer.from(file.bytes) })) }
  );
}
