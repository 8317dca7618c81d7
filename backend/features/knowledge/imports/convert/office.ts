import { buffer } from 'node:stream/consumers';
import { fromBufferPromise } from 'yauzl';
import { ConversionFailure, type ConversionLimits } from './conversion.js';

const MAX_ENTRIES = 20_000;
const ENCRYPTED_PACKAGE = Buffer.from('EncryptedPackage', 'utf16le');

/** The XML parts of an Office file, by name. Reading them proves that none is larger than it claims. */
export async function readOfficeParts(
  bytes: Uint8Array,
  mainPart: string,
  limits: ConversionLimits,
): Promise<Map<string, Buffer>> {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (file.toString('latin1', 0, 2) !== 'PK') {
    throw new ConversionFailure(file.includes(ENCRYPTED_PACKAGE) ? 'encrypted' : 'wrong_format');
  }
  const zip = await fromBufferPromise(file);
  if (zip.entryCount > MAX_ENTRIES) throw new ConversionFailure('expands_too_far');
  const parts = new Map<string, Buffer>();
  let expanded = 0;
  for await (const entry of zip.eachEntry()) {
    expanded += entry.uncompressedSize;
    if (expanded > limits.expanded_bytes) throw new ConversionFailure('expands_too_far');
    if (entry.isEncrypted()) throw new ConversionFailure('encrypted');
    if (/\.(xml|rels)$/.test(entry.fileName)) {
      parts.set(entry.fileName, await buffer(await zip.openReadStreamPromise(entry)));
    }
  }
  if (![...parts.keys()].some((name) => name.startsWith(mainPart)))
    throw new ConversionFailure('wrong_format');
  return parts;
}
