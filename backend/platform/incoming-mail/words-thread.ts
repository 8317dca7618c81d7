// A stranger's HTML can take minutes to convert, so that is done in a thread, which ends when it rests.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { programPath } from '../package-root.js';
import type { Words, Written } from './words.js';

const PATIENCE_MS = 20_000;
const REST_MS = 60_000;
const MEMORY_MB = 400;

let worker: Worker | undefined;
let rest: NodeJS.Timeout | undefined;
let turn: Promise<unknown> = Promise.resolve();

function end(): void {
  void worker?.terminate();
  worker = undefined;
}

async function ask(written: Written, ourNames?: string[]): Promise<Words | undefined> {
  clearTimeout(rest);
  worker ??= new Worker(programPath('platform/incoming-mail/words-worker'), {
    resourceLimits: { maxOldGenerationSizeMb: MEMORY_MB },
  });
  worker.ref();
  worker.postMessage([written, ourNames]);
  try {
    const [words] = (await once(worker, 'message', { signal: AbortSignal.timeout(PATIENCE_MS) })) as [Words];
    worker.unref();
    rest = setTimeout(end, REST_MS).unref();
    return { ...words, files: words.files.map((file) => ({ ...file, bytes: Buffer.from(file.bytes) })) };
  } catch {
    return void end();
  }
}

/** `wordsOf`. HTML that cannot be converted in good time gives way to the plain text; with none, there is no result. */
export function readWords(
  { subject, text, html, files }: Written,
  ourNames?: string[],
): Promise<Words | undefined> {
  const words = turn.then(
    async () =>
      (await ask({ subject, text, html, files }, ourNames)) ??
      (html && text.trim() ? ask({ subject, text, html: '', files }, ourNames) : undefined),
  );
  turn = words.catch(() => undefined);
  return words;
}
