// What a reader of the site can switch to: other manuals, releases and languages.
import { z } from 'zod';
import type { Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { OFFERED_LOCALES, toLocale, usualNameOf, type Locale } from '../../../platform/i18n.js';
import { catalogueOf } from './contents.js';
import { findEdition, Release, releasesOf, titleOf, type Edition } from './editions.js';
import { languagesIn } from './languages.js';
import { isPage } from './page.js';

const slug = z.string().optional().describe('The same page there, where it exists.');

export const Switches = z.object({
  manual: z.string(),
  manuals: z.array(z.object({ key: z.string(), title: z.string(), slug })),
  release: z.string(),
  releases: z.array(Release.extend({ slug })),
  language: z.string().describe('That of the navigation.'),
  languages: z.array(z.object({ code: z.string(), name: z.string() })),
});

export const chosenLanguage = z
  .string()
  .max(50)
  .optional()
  .describe('The language that the reader chose for the manual. One that it lacks is passed over.');

const languageNames = new Map<Locale, string>();

function named(code: Locale): { code: Locale; name: string } {
  const name = languageNames.get(code) ?? usualNameOf(code);
  languageNames.set(code, name);
  return { code, name };
}

/** `name` is that of the page which is open, without its edition's prefix. */
export async function switchesAt(
  context: Context,
  { edition, editions }: { edition: Edition; editions: Edition[] },
  chosen?: string,
  name?: string,
): Promise<z.infer<typeof Switches>> {
  const manuals = editions.filter(({ is_current }) => is_current);
  const releases = releasesOf(editions, edition.manual);
  const written = await languagesIn(
    context.db,
    releases.map((release) => release.edition),
  );
  const offered = [...new Set([...OFFERED_LOCALES, ...written])];
  const language = toLocale(chosen, offered) ?? context.locale;
  const slugs = name === undefined ? undefined : await slugsOf(context, editions, edition, name, language);
  return {
    manual: edition.manual,
    manuals: manuals.map((other) => ({
      key: other.manual,
      title: titleOf(other, language),
      slug: slugs?.get(other.prefix),
    })),
    release: releases.find((release) => release.edition === edition)?.name ?? '',
    releases: releases.map((release) => ({ ...release, slug: slugs?.get(release.edition.prefix) })),
    language,
    // A language in which the manual has no page would only show the same text again.
    languages: offered.filter((code) => code === language || toLocale(code, written)).map(named),
  };
}

/** The page's slug in each edition that has it, by the edition's prefix. */
async function slugsOf(
  { db }: Context,
  editions: Edition[],
  own: Edition,
  name: string,
  language: Locale,
): Promise<Map<string, string>> {
  if (editions.length === 1) return new Map([[own.prefix, own.prefix + name]]);
  const rows = await db.rows<{ edition: string; slug: string }>(sql`
    SELECT edition, slug FROM documents document
    WHERE ${isPage} AND slug = ANY(${editions.map(({ prefix }) => prefix + name)})
      AND slug = edition || ${name} AND (NOT built_in OR edition = ${own.prefix})`);
  const slugs = new Map(rows.map(({ edition, slug }) => [edition, slug]));
  const current = findEdition(editions, own.manual);
  const moved = slugs.has(current.prefix)
    ? undefined
    : (await catalogueOf(db, current, language)).pages.find(name);
  return moved && !moved.built_in ? slugs.set(current.prefix, moved.slug) : slugs;
}
