// Which files are the languages of one page, and which slug it gets.
import { SOURCE_LOCALE } from '../../../../platform/i18n.js';
import { slugOf } from '../../store/index.js';
import { isIndexFile, naturalSlug } from '../placement.js';
import type { Manifest, PageNotes } from './manifest.js';

export interface FolderPage<File> {
  slug: string;
  /** The source first. */
  files: File[];
  notes?: PageNotes;
}

/** Of guide.md, guide/index.md and guide/README.md, the first that is there gets the slug `guide`. */
const claimOf = (path: string): number => (!isIndexFile(path) ? 0 : /readme[^/]*$/i.test(path) ? 2 : 1);

/** A file that was loaded before keeps its slug, unless the folder states another. */
export function pairFiles<File extends { path: string; locale: string }>(
  files: File[],
  manifest: Manifest,
  stored: { path: string; slug: string }[] = [],
): FolderPage<File>[] {
  const notes = new Map(manifest.pages.map((page) => [slugOf(page.path), page]));
  const kept = new Map(stored.map(({ path, slug }) => [slugOf(path), slug]));
  const slugs = new Map<string, string>();
  const rank = ({ path }: File): number => (kept.has(slugOf(path)) ? -1 : claimOf(path));

  const pages = new Map<string, FolderPage<File>>();
  for (const file of files.toSorted((a, b) => rank(a) - rank(b))) {
    const name = slugOf(file.path);
    const wanted = notes.get(name)?.slug ?? kept.get(name) ?? naturalSlug(file.path);
    const isTaken = pages.get(wanted)?.files.some(({ locale }) => locale === file.locale);
    const slug = slugs.get(name) ?? (isTaken ? name : wanted);
    slugs.set(name, slug);
    const page = pages.get(slug) ?? { slug, files: [], notes: notes.get(name) };
    page.files[
      file.locale === (page.notes?.source_locale ?? SOURCE_LOCALE) && page.files[0]?.locale !== file.locale
        ? 'unshift'
        : 'push'
    ](file);
    pages.set(slug, page);
  }
  return [...pages.values()];
}
