// A page can be in any language, also one in which the site has no words of its own.
import { z } from 'zod';
import { LOCALES, type Locale } from '../../../platform/i18n.js';

const names = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });

const inFull = (tag: string): string => new Intl.Locale(tag).maximize().baseName;

/** The one among these that is the same language, as `zh` is `zh-Hans` and `zh-CN`, but not `zh-TW`. */
export const asSpeltIn = (among: readonly Locale[], tag: Locale): Locale =>
  among.includes(tag) ? tag : (among.find((other) => inFull(other) === inFull(tag)) ?? tag);

/** Reads a BCP 47 tag, in any letter case and with `_` too. Nothing for what names no language. */
export function languageOf(written: string | null | undefined): Locale | undefined {
  const tag = /^[a-z]{2,3}(-[a-z]{4})?(-([a-z]{2}|\d{3}))?(-([a-z\d]{5,8}))?(?=$|\.|-[ux]-)/i.exec(
    written?.trim().replaceAll('_', '-') ?? '',
  )?.[0];
  if (!tag || /^und\b/i.test(tag)) return undefined;
  const { baseName, language } = new Intl.Locale(tag);
  return names.of(language) ? asSpeltIn(LOCALES, baseName) : undefined;
}

export const languageArgument = z
  .string()
  .min(1)
  .describe('A language’s tag, such as en, zh or pt-BR.')
  .overwrite((tag) => languageOf(tag) ?? tag)
  .refine((tag) => languageOf(tag) !== undefined, { error: 'manual:not_a_language' });
