// Files that are kept as they came, and only ever handed over to be saved.
import type { FileKind } from '../../site/settings/index.js';

export interface DownloadFormat {
  kind: FileKind;
  type: string;
  /** What such a file's name may end in. A name that does not gets the first. */
  endings: string[];
}

const ARCHIVES = new Map([
  ['zip', ['zip']],
  ['7z', ['7z']],
  ['rar', ['rar']],
  ['tar', ['tar']],
  ['tar.gz', ['tar.gz', 'tgz', 'gz']],
  ['gz', ['gz', 'tgz']],
  ['bz2', ['bz2', 'tbz2']],
  ['xz', ['xz', 'txz']],
  ['zst', ['zst']],
]);
const OFFICE = /^(?:(?:do[ct]|xl[st]|p[op]t|pps|vs[dt])[xm]|od[tspg]|ot[tspg]|rtf|pages|numbers|key)$/;
// Office's old container, which also holds a new file that has a password. So does a Windows installer.
const IN_OLD_CONTAINER = ['doc', 'xls', 'ppt', 'docx', 'xlsx', 'pptx', 'msg', 'vsd', 'wps', 'et', 'dps'];

// file-type knows none of these, or takes them for programs. A file's start is matched in hexadecimal.
const DUMPS: [start: RegExp, endings: string[]][] = [
  // Windows: MDMP, PAGEDUMP and PAGEDU64
  [/^(?:4d444d5093a7|504147454455(?:4d50|3634))/, ['dmp', 'mdmp', 'hdmp']],
  // ELF and Mach-O, of the type "core"
  [/^(?:7f454c46.{24}(?:0400|0004)|c[ef]faedfe.{16}04000000)/, ['core', 'dmp']],
  // JAVA PROFILE 1.0.x
  [/^4a4156412050524f46494c4520312e302e3\d00/, ['hprof']],
];

export const endsIn = (name: string, endings: string[]): boolean =>
  endings.some((ending) => name.toLowerCase().endsWith(`.${ending}`));

export async function downloadFormatOf(bytes: Buffer, name: string): Promise<DownloadFormat | undefined> {
  const start = bytes.toString('hex', 0, 32);
  const dump = DUMPS.find(([signature]) => signature.test(start));
  if (dump) return { kind: 'dump', type: 'application/octet-stream', endings: dump[1] };

  const { fileTypeFromBuffer } = await import('file-type');
  const { ext = '', mime: type = '' } = (await fileTypeFromBuffer(bytes).catch(() => undefined)) ?? {};
  if (ext === 'pdf') return { kind: 'pdf', type, endings: [ext] };
  if (OFFICE.test(ext)) return { kind: 'office', type, endings: [ext] };
  if (ext === 'cfb' && endsIn(name, IN_OLD_CONTAINER))
    return { kind: 'office', type, endings: IN_OLD_CONTAINER };
  const endings = ARCHIVES.get(ext);
  if (endings) return { kind: 'archive', type, endings };
  // Such as a Java program or an Android app, which a double click must not start.
  if (start.startsWith('504b0304')) return { kind: 'archive', type: 'application/zip', endings: ['zip'] };
  return undefined;
}
