import { isUtf8 } from 'node:buffer';
import { createRequire } from 'node:module';
import { decodeBuffer, getEncoding } from 'encoding-sniffer';
import type * as Detector from 'jschardet';

// It is large, and only a file that is not UTF-8 needs it.
const detector = (): typeof Detector.chardet =>
  (createRequire(import.meta.url)('jschardet') as typeof Detector).chardet;

/** What Windows saves in, by the detector's name and the decoder's. With more of them, short texts are misread. */
const CODE_PAGES: Record<string, string> = {
  gb18030: 'gb18030',
  big5hkscs: 'big5',
  cp932: 'shift_jis',
  cp949: 'euc-kr',
  cp1251: 'windows-1251',
  cp1252: 'windows-1252',
  cp1253: 'windows-1253',
};
const LATIN_CODE_PAGES: Record<string, string> = {
  cp1250: 'windows-1250',
  cp1252: 'windows-1252',
  cp1254: 'windows-1254',
};
const LATIN_WORD = /[A-Za-z\x8a\x8c-\x8f\x9a\x9c-\x9f\xa3\xa5\xaa\xaf\xb3\xb9\xba\xbc\xbe-\xff]+/g;
const SAMPLE_BYTES = 256 * 1024;
const BYTE_ORDER_MARK_BYTES = 3;

export interface Decoded {
  text: string;
  /** The encoding, where the file named none and is not UTF-8. */
  guessed?: string;
}

/** These code pages differ in a few letters only, so it takes whole words to tell them apart. */
function latinEncoding(bytes: Buffer): string {
  const words = bytes.toString('latin1').match(LATIN_WORD) ?? [];
  const accented = words.filter((word) => /[\x80-\xff]/.test(word) && /[a-z].*[a-z]/i.test(word)).join(' ');
  // The detector takes a few words of Spanish or Italian for Polish or Czech, which never spell like this.
  if (!accented || /ñ[aeiou]|[àò]( |$)/.test(accented)) return 'windows-1252';
  const { encoding } = detector().detect(Buffer.from(accented, 'latin1'), {
    includeEncodings: Object.keys(LATIN_CODE_PAGES),
    compatNames: false,
  });
  return LATIN_CODE_PAGES[encoding ?? ''] ?? 'windows-1252';
}

function likelyEncoding(bytes: Buffer): string {
  if (isUtf8(bytes)) return 'utf-8';
  // A log is mostly ASCII, which would outweigh the few words that tell its encoding.
  const start = Math.max(0, bytes.findIndex((byte) => byte > 0x7f) - 3);
  const telling = bytes.toString('latin1', start, start + SAMPLE_BYTES).match(/.{0,3}[\x80-\xff]+.{0,3}/gs);
  const sample = Buffer.from(telling?.join('') ?? '', 'latin1');
  // One that was cut in the middle of a character is UTF-8 all the same.
  const letters = sample.toString().replace(/[\0-\x7f]/g, '');
  if (letters.replaceAll('\uFFFD', '').length >= letters.length * 0.7) return 'utf-8';
  // Accents stand amid small letters. Two in a row, as in Polish, would pass for a Chinese character.
  const runs = sample.toString('latin1').match(/[A-Za-z]{0,2}[\x80-\xff]+[a-z]{0,2}/g) ?? [];
  const accents = runs.filter((run) =>
    /^[A-Za-z]+[\x80-\xff]{1,3}[a-z]+$|^[a-z]{2}[^a-z]{1,2}$|^[^a-z][a-z]{2}$/.test(run),
  );
  const latin = (): string => latinEncoding(bytes.subarray(Math.max(0, start - 30), start + SAMPLE_BYTES));
  const isUnbroken = (run: string): boolean => !/[\x80-\xff]{4}/.test(run);
  if (accents.length > runs.length * 0.6 && runs.filter(isUnbroken).length > runs.length * 0.9)
    return latin();
  // A lone accent could be a Cyrillic or Greek letter, but those come in whole words.
  const hasWords = telling?.some((part) => /[\x80-\xff]{4}/.test(part));
  const { encoding } = detector().detect(sample, {
    includeEncodings: Object.keys(CODE_PAGES).filter((name) => hasWords || !/^cp125[13]$/.test(name)),
    compatNames: false,
  });
  const likely = CODE_PAGES[encoding ?? ''] ?? 'windows-1252';
  return likely === 'windows-1252' ? latin() : likely;
}

/** A user's file as text. A byte order mark decides, then `charset`, then what an `html` page says of itself. */
export function decodeText(
  file: Uint8Array,
  { charset, html }: { charset?: string; html?: boolean } = {},
): Decoded {
  const bytes = Buffer.from(file.buffer, file.byteOffset, file.byteLength);
  const likely = likelyEncoding(bytes);
  const options = {
    transportLayerEncodingLabel: charset,
    defaultEncoding: likely,
    maxBytes: html ? undefined : BYTE_ORDER_MARK_BYTES,
  };
  const isGuess = likely !== 'utf-8' && !charset && getEncoding(bytes, options).toLowerCase() === likely;
  return { text: decodeBuffer(bytes, options), guessed: isGuess ? likely : undefined };
}
