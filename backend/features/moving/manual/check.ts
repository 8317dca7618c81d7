// `stoa docs check`: what readers would miss, in the site's manual or in a folder that has not been imported.
import type { Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import type { Limits } from '../../../platform/config/index.js';
import {
  AddressBook,
  allEditions,
  failureOf,
  fileUrlOf,
  hashOf,
  isDraft,
  isPage,
  pairFiles,
  problemsOfPage,
  shownTextOf,
  sitePathOf,
} from '../../documents/manual/index.js';
import { digestDocument, findDocument, problemsOf, type Shelf } from '../../documents/store/index.js';
import { Disk } from './disk.js';
import type { ImportOptions } from './import.js';
import { bodyLines } from './lines.js';
import { gatherLinkedFiles } from './linked-files.js';
import { readReleases, type Folder } from './read.js';
import { lossesIn, type Loss, type Report } from './report.js';

/** Each file is named by its language and its path, as an export of the main manual would name it. */
export async function checkManual({ db }: Context): Promise<Report> {
  const losses: Loss[] = [];
  const editions = await allEditions(db);
  const texts = await db.rows<{ id: number; locale: string }>(
    sql`SELECT id, locale FROM current_documents document WHERE ${isPage} ORDER BY edition, locale`,
  );
  for (const { id, locale } of texts) {
    const text = await findDocument(db, isPage, { id }, locale);
    const lines = bodyLines(`${locale}/${text.path}`, text.file.text, text.file.body);
    losses.push(...lossesIn(lines, await problemsOfPage(db, editions, shownTextOf(text))));
  }
  return { findings: [], losses };
}

export async function checkFolder(limits: Limits, path: string, options: ImportOptions): Promise<Report> {
  const folders = await readReleases(new Disk(path, options.root), limits, options);
  for (const folder of folders) await checkRelease(limits, folder);
  return {
    folder: folders[0],
    findings: folders.flatMap(({ findings }) => findings),
    losses: folders.flatMap(({ losses }) => losses),
  };
}

/** Adds what it finds to the folder's own lists. */
async function checkRelease(limits: Limits, folder: Folder): Promise<void> {
  const { findings, losses } = folder;
  const files = folder.pages.flatMap((page) => {
    try {
      const { title } = digestDocument(limits, page.path, page.file.bytes);
      return isDraft(page.file.frontMatter) ? [] : { ...page, ...page.file, title };
    } catch (error) {
      findings.push(failureOf(page.name, error));
      return [];
    }
  });
  gatherLinkedFiles(folder, files);
  const pages = pairFiles(files, folder.manifest).map((page) => ({
    ...page,
    path: page.files[0]?.path ?? '',
    formerly: page.notes?.formerly,
  }));
  const book = new AddressBook(pages);

  for (const { slug, formerly, files } of pages) {
    for (const file of files) {
      const text = { ...file, slug, formerly, isImported: true };
      const shelf: Shelf = {
        others: () => Promise.resolve(files.filter((other) => other !== file)),
        file: (url) => fileUrlOf(folder.pictures, text, url),
        page(name) {
          const page = book.find(name);
          const shown = page?.files.find(({ locale }) => locale === file.locale) ?? page?.files[0];
          return (
            page &&
            shown && {
              url: sitePathOf(page.slug),
              hash: hashOf(shown.bytes),
              read: () => Promise.resolve(shown),
              others: () => Promise.resolve(page.files.filter((other) => other !== shown)),
            }
          );
        },
      };
      losses.push(...lossesIn(file.lines, await problemsOf(shelf, text)));
    }
  }
}
