import { readdirSync, readFileSync, realpathSync, statSync, type Dirent } from 'node:fs';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { TooLarge } from '../../../core/index.js';
import { OperatorError } from '../../../platform/operator-error.js';
import { reading } from '../../../platform/reading.js';
import { decodeText } from '../../../platform/text.js';

const HIDDEN = /^(\.|node_modules$|__MACOSX$)/;
// A generator makes no pages of these, which is why authors keep what pages take in there.
const HOLDS_CONTENT = /^\.(\.|vitepress|gitbook|github|snippets|includes|partials|assets|images)$/;

/**
 * The files that an import may read: those below `root`. Names are relative to `folder`, which holds the pages.
 * It reads without waiting, as nothing else runs yet, and every start reads every page.
 */
export class Disk {
  /** The name of the root: empty, or such as `../..`. */
  readonly top: string;
  /** Symbolic links and special files among the pages. A link could publish any file of the machine. */
  readonly passedOver = new Set<string>();

  constructor(
    readonly folder: string,
    private readonly root = folder,
  ) {
    this.top = relative(folder, root).replaceAll(sep, '/');
    if (this.top.split('/').some((part) => part !== '..' && part !== ''))
      throw new OperatorError(`${folder} does not lie in ${root}. Give --root a folder above the pages.`);
  }

  has(name: string, kind: 'file' | 'folder' = 'file'): boolean {
    try {
      const real = realpathSync(resolve(this.folder, name));
      const inside = relative(realpathSync(this.root), real);
      if (inside.split(sep)[0] === '..' || isAbsolute(inside)) return false;
      return kind === 'file' ? statSync(real).isFile() : statSync(real).isDirectory();
    } catch {
      return false;
    }
  }

  /** The first of these that a page may publish. Hidden files, such as `.env` and `.git/config`, never are. */
  firstOpen(names: string[]): string | undefined {
    const isHidden = (part: string): boolean => part.startsWith('.') && !HOLDS_CONTENT.test(part);
    const realOf = (name: string): string =>
      relative(realpathSync(this.root), realpathSync(resolve(this.folder, name)));
    return names.find((name) => this.has(name) && !realOf(name).split(sep).some(isHidden));
  }

  read(name: string, limit: number): Buffer {
    const file = join(this.folder, name);
    if (statSync(file).size > limit) throw new TooLarge('errors:file_too_large', { limit });
    return readFileSync(file);
  }

  /** A small file of settings, if it is there. */
  text(name: string): string | undefined {
    return this.has(name) ? decodeText(this.read(name, 4_000_000)).text.replace(/\r\n?/g, '\n') : undefined;
  }

  filesUnder(folder: string): string[] {
    if (folder && !this.has(folder, 'folder')) return [];
    return this.entriesOf(folder)
      .flatMap((entry) => {
        const name = within(folder, entry.name);
        if (entry.isDirectory()) return this.filesUnder(name);
        if (!entry.isFile()) this.passedOver.add(name);
        return entry.isFile() ? name : [];
      })
      .sort();
  }

  entriesOf(folder: string): Dirent[] {
    const place = join(this.folder, folder);
    const entries = reading(`Cannot read the folder ${place}`, () =>
      readdirSync(place, { withFileTypes: true }),
    );
    return entries.filter(({ name }) => !HIDDEN.test(name));
  }

  /** Joins names, and gives the folder itself as the empty one, also when the way leads out of it and back. */
  name(...parts: string[]): string {
    return relative(this.folder, join(this.folder, ...parts)).replaceAll(sep, '/');
  }
}

export const within = (folder: string, name: string): string => (folder ? `${folder}/${name}` : name);
