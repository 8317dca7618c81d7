// Manuals and their releases: who may read which, and which of them an address or an argument means.
import { z } from 'zod';
import { filledText, NotFound, type Context } from '../../../core/index.js';
import { prepared, sql, type Database, type Sql } from '../../../platform/database/index.js';
import { toLocale, translate, type Locale } from '../../../platform/i18n.js';
import type { Manual, ManualEdition } from './entities.js';
import { isPage } from './page.js';
import { byName } from './placement.js';

/** The manual at the top of /docs. It holds Stoa's own pages, and belongs to no space. */
export const MAIN_MANUAL = 'main';
export const MAIN_EDITION = { prefix: '', manual: MAIN_MANUAL, is_current: true };
/** In arguments, the current release, whatever its name. */
export const CURRENT_RELEASE = 'current';
/** What Docusaurus calls the pages that are not released yet. */
export const NEXT_RELEASE = 'next';

export type Edition = ManualEdition & Pick<Manual, 'title' | 'space_id' | 'old_root' | 'stamp'>;

export type Reader = Pick<Context, 'actor' | 'lookups'>;

export const manualArgument = filledText(50).trim().describe('A manual’s key. doc_navigation lists them.');
export const releaseArgument = filledText(50)
  .trim()
  .describe('A release of the manual, such as v2.1. Left out, the current one.');

const editionsAndManuals = sql`manual_editions edition JOIN manuals manual ON manual.key = edition.manual`;

/** The rule of who may read a manual. Everything that shows a page, or anything of one, asks it. */
const isOpenTo = ({ actor, lookups }: Reader): Sql =>
  sql`(manual.space_id IS NULL OR ${lookups.readsSpaceId(actor, sql`manual.space_id`)})`;

const pagesWhere = (condition: Sql): Sql =>
  sql`(${isPage} AND (document.edition IN (SELECT edition.prefix FROM ${editionsAndManuals} WHERE ${condition})) IS TRUE)`;

/** Over `document`: the pages that a reader may open, of any release. */
export const readablePages = (reader: Reader): Sql => pagesWhere(isOpenTo(reader));

/** Over `document`: what a reader's searches and lists hold. */
export const currentPages = (reader: Reader): Sql =>
  pagesWhere(sql`edition.is_current AND ${isOpenTo(reader)}`);

export const pagesOf = (editions: Edition[]): Sql =>
  sql`(${isPage} AND document.edition = ANY(${editions.map(({ prefix }) => prefix)}))`;

/** As `currentPages`, but with this release of each manual that has it. Stoa's own pages go with every release. */
export async function pagesOfRelease(context: Context, release?: string): Promise<Sql> {
  if (!release) return currentPages(context);
  const editions = await editionsOf(context);
  const named = editions.filter((edition) => isCalled(edition, release));
  if (named.length === 0) throw noSuchRelease(editions);
  const others = editions.filter(
    ({ is_current, manual }) => is_current && !named.some((edition) => edition.manual === manual),
  );
  return sql`(${pagesOf([...named, ...others])} OR ${isPage} AND document.built_in)`;
}

const readEditions = (db: Database, condition: Sql): Promise<Edition[]> =>
  db.rows<Edition>(
    prepared(sql`
    SELECT edition.*, manual.title, manual.space_id, manual.old_root, manual.stamp FROM ${editionsAndManuals}
    WHERE ${condition} ORDER BY manual.key <> ${MAIN_MANUAL}, manual.created_at, manual.key, NOT edition.is_current, edition.prefix`),
  );

/** Those that a reader may know of, manual by manual, each manual's current one first. */
export const editionsOf = (context: Context): Promise<Edition[]> =>
  readEditions(context.db, isOpenTo(context));

/** For commands, which may read everything. */
export const allEditions = (db: Database): Promise<Edition[]> => readEditions(db, sql`TRUE`);

/** The edition that a page with this slug lies in. The main manual's has the empty prefix, so there always is one. */
export const editionAt = (editions: Edition[], slug: string): Edition =>
  editions
    .filter(({ prefix }) => slug.startsWith(prefix))
    .reduce((found, edition) => (edition.prefix.length > found.prefix.length ? edition : found));

const plainly = (name: string): string => name.toLowerCase().replace(/^v(?=\d)/, '');

export const isCalled = ({ release, is_current }: ManualEdition, name: string): boolean =>
  (release !== null && plainly(release) === plainly(name)) ||
  (is_current && plainly(name) === CURRENT_RELEASE);

function noSuchRelease(editions: Edition[]): Error {
  const names = new Set(editions.map(({ release }) => release ?? CURRENT_RELEASE));
  return new NotFound('manual:no_such_release', { names: [...names].join(', ') });
}

/** With no manual named, the first that has the release. */
export function findEdition(editions: Edition[], manual?: string, release = CURRENT_RELEASE): Edition {
  const among = editions.filter((edition) => !manual || edition.manual === manual.toLowerCase());
  if (among.length === 0) {
    const keys = new Set(editions.map((edition) => edition.manual));
    throw new NotFound('manual:no_such_manual', { keys: [...keys].join(', ') });
  }
  const found = among.find((edition) => isCalled(edition, release));
  if (!found) throw noSuchRelease(among);
  return found;
}

export const currentPrefixOf = (manual: string): string => (manual === MAIN_MANUAL ? '' : `${manual}/`);

export function titleOf({ manual, title }: Edition, locale: Locale): string {
  const usual = manual === MAIN_MANUAL ? translate(locale, 'site:nav.manual') : manual;
  return title[toLocale(locale, Object.keys(title)) ?? ''] ?? Object.values(title)[0] ?? usual;
}

const hasNumber = (name: string | null): name is string => /^v?\d/i.test(name ?? '');

export const isLater = (name: string | null, than: string | null): boolean =>
  name === NEXT_RELEASE
    ? than !== name
    : hasNumber(name) && hasNumber(than) && byName(plainly(name), plainly(than)) > 0;

export const Release = z.object({
  name: z.string(),
  state: z.enum(['current', 'older', 'upcoming']),
});

/** The releases of a manual, the newest first. */
export function releasesOf(
  editions: Edition[],
  manual: string,
): (z.infer<typeof Release> & { edition: Edition })[] {
  const current = findEdition(editions, manual);
  const states = ['upcoming', 'current', 'older'];
  return editions
    .filter((edition) => edition.manual === manual)
    .map((edition) => ({
      edition,
      name: edition.release ?? CURRENT_RELEASE,
      state: edition.is_current
        ? ('current' as const)
        : isLater(edition.release, current.release)
          ? ('upcoming' as const)
          : ('older' as const),
    }))
    .sort(
      (a, b) => states.indexOf(a.state) - states.indexOf(b.state) || byName(plainly(b.name), plainly(a.name)),
    );
}

export const ManualSummary = z.object({
  key: z.string(),
  title: z.string(),
  releases: z.array(Release).describe('Empty where it has only its current pages.'),
});

export const manualsIn = (editions: Edition[], locale: Locale): z.infer<typeof ManualSummary>[] =>
  editions
    .filter(({ is_current }) => is_current)
    .map((current) => {
      const releases = releasesOf(editions, current.manual).map(({ name, state }) => ({ name, state }));
      return {
        key: current.manual,
        title: titleOf(current, locale),
        releases: releases.length > 1 || current.release ? releases : [],
      };
    });
