import { unescape } from 'node:querystring';
import { redirect, type RequestEvent } from '@sveltejs/kit';
import { pageLink } from '$lib/documents/manual/addresses';
import { bridgeOf, refusalOf } from './bridge';
import type { PageTools } from './page';

const COOKIE = 'stoa_manual_language';
const COOKIE_SECONDS = 365 * 86_400;

/**
 * Reads the manual in the language that `?lang=` chose. One in which the site has no words of its own is remembered
 * for the manual alone, until the reader chooses another for the site.
 */
export async function inChosenLanguage<Shown extends { switches: { language: string } }>(
  { cookies, url }: RequestEvent,
  { query, locale }: PageTools,
  read: (language?: string) => Promise<Shown>,
): Promise<Shown> {
  const [beside, remembered] = cookies.get(COOKIE)?.split('/') ?? [];
  const asked = query.optional('lang');
  const shown = await read((asked ?? (beside === locale ? remembered : undefined))?.slice(0, 50));
  const { language } = shown.switches;
  const options = { path: '/docs', secure: url.protocol === 'https:' };
  if (asked && language !== locale)
    cookies.set(COOKIE, `${locale}/${language}`, { ...options, maxAge: COOKIE_SECONDS });
  else if (beside && (asked || beside !== locale)) cookies.delete(COOKIE, options);
  return shown;
}

/** Goes on to the page that this address meant on the site that a manual came from. Returns if there is none. */
export async function followOldAddress(event: RequestEvent): Promise<void> {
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
