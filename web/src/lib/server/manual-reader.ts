import { unescape } from 'node:querystring';
import { redirect } from '@sveltejs/kit';
import { pageLink } from '$lib/documents/manual/addresses';
import { bridgeOf, refusalOf, type PageRequest } from './bridge';
import type { PageTools } from './page';

const COOKIE = 'stoa_manual_language';

/**
 * Reads the manual in the language that `?lang=` chose. One in which the site has no words of its own is remembered
 * for the manual alone, until the reader chooses another for the site.
 */
export async function inChosenLanguage<Shown extends { switches: { language: string } }>(
  { query, locale, cookie, setCookie }: PageTools,
  read: (language?: string) => Promise<Shown>,
): Promise<Shown> {
  const [beside, remembered] = cookie(COOKIE)?.split('/') ?? [];
  const asked = query.optional('lang');
  const shown = await read((asked ?? (beside === locale ? remembered : undefined))?.slice(0, 50));
  const { language } = shown.switches;
  if (asked && language !== locale) setCookie(COOKIE, `${locale}/${language}`);
  else if (beside && (asked || beside !== locale)) setCookie(COOKIE, null);
  return shown;
}

/** Goes on to the page that this address meant on the site that a manual came from. Returns if there is none. */
export async function followOldAddress(event: PageRequest): Promise<void> {
  const { call, refusal } = bridgeOf(event);
  if (refusal) return;
  // However it is refused, the error page follows.
  const lead = await call('doc_address', { path: unescape(event.url.pathname) }).catch(
    (thrown: unknown) => void refusalOf(thrown, event),
  );
  if (!lead) return;
  const query = new URLSearchParams(event.url.searchParams);
  if (lead.language) query.set('lang', lead.language);
  // Not for good: the address may get a page of its own.
  redirect(307, pageLink(lead.slug) + (query.size > 0 ? `?${query}` : ''));
}
