import { Invalid } from '../../../core/index.js';
import type { Decoded } from '../../../platform/text.js';

// A log may hold a few stray bytes, such as the NULs that a crash leaves; a binary file is full of them.
const MOST_UNREADABLE = 0.02;

const isUnreadable = (code: number): boolean => code < 7 || (code > 15 && code < 27) || code === 0xfffd;

export async function readLog(bytes: Buffer): Promise<Decoded> {
  const { decodeText } = await import('../../../platform/text.js');
  const { text, guessed } = decodeText(bytes);
  let unreadable = 0;
  for (let at = 0; at < text.length; at++) if (isUnreadable(text.charCodeAt(at))) unreadable++;
  if (unreadable > Math.max(2, text.length * MOST_UNREADABLE))
    throw new Invalid('file', 'attachments:unsupported');
  return { text, guessed };
}
