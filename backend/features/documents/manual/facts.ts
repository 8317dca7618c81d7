// What the manual reads from a page's front matter.
import { z } from 'zod';
import { isRecord } from '../../../core/index.js';
import type { Locale } from '../../../platform/i18n.js';
import { fieldOf, textOf, type FrontMatter } from '../store/index.js';
import { languageOf } from './language-tags.js';

export const Facts = z.object({
  applies_to: z.string().nullable(),
  last_verified: z.string().nullable(),
  sources: z.array(z.string()),
});
export type Facts = z.infer<typeof Facts>;

/** The names that Docusaurus, Hugo and Jekyll give to a page's position are read too. */
export const POSITION_KEYS = ['position', 'sidebar_position', 'order', 'weight', 'nav_order'];

const listOf = (value: unknown): string[] =>
  [value].flat().flatMap((item: unknown) => textOf(isRecord(item) ? (item.url ?? item.title) : item) ?? []);

/** A date that starts with its year has one reading. Any other, such as 01/02/2024, stays as it was written. */
export function isoDate(written: string): string {
  const [, year, month, day] = /^(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?)(?!\d)/.exec(written) ?? [];
  return year && month && day ? `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}` : written;
}

/** A translation has its source's facts, unless it states its own. */
export function factsOf(own: FrontMatter, source: FrontMatter = {}): Facts {
  const stated = (name: string): string[] => listOf(fieldOf(own, name) ?? fieldOf(source, name));
  return {
    applies_to: stated('applies_to').join(', ') || null,
    last_verified: stated('last_verified').map(isoDate)[0] ?? null,
    sources: stated('sources'),
  };
}

export const numberOf = (frontMatter: FrontMatter, name: string): number | undefined =>
  listOf(fieldOf(frontMatter, name)).map(Number).find(Number.isFinite);

export const statedPosition = (frontMatter: FrontMatter): number | undefined =>
  POSITION_KEYS.map((key) => numberOf(frontMatter, key)).find((position) => position !== undefined);

/** A bare number there is a man page's section, not ours. */
export function statedSection(frontMatter: FrontMatter): string | undefined {
  const section = fieldOf(frontMatter, 'section');
  return (typeof section === 'string' && section.trim()) || undefined;
}

export const statedSourceLocale = (frontMatter: FrontMatter): Locale | undefined =>
  languageOf(textOf(fieldOf(frontMatter, 'source_locale')));

export const isDraft = (frontMatter: FrontMatter): boolean =>
  /^(true|yes|on)$/i.test(textOf(fieldOf(frontMatter, 'draft')) ?? '');
