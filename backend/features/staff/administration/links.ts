import { z } from 'zod';
import { filledText, text } from '../../../core/index.js';
import { isWebAddress } from '../../../platform/outbound/index.js';

/** As people type them: `example.com/shop` and `help@example.com` have no scheme. */
function completed(address: string): string {
  if (/^[^\s:/@]+@[^\s:/@]+$/.test(address)) return `mailto:${address}`;
  return /^[^\s:/.]+\.[^\s:/]+(\/|$)/.test(address) ? `https://${address}` : address;
}

const address = text(2000)
  .trim()
  .transform(completed)
  .refine(
    (url) => /^(https?:\/\/|mailto:|\/(?![/\\]))\S*$/i.test(url) && (!/^h/i.test(url) || isWebAddress(url)),
    {
      error: 'admin:links.not_an_address',
    },
  )
  .describe('A web address, a path of this site, or a mail address.');

export const links = (
  most: number,
): z.ZodType<{ label: string; url: string }[], { label: string; url: string }[]> =>
  z.array(z.object({ label: filledText(40).trim(), url: address })).max(most);
