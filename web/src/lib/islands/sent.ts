import type { Host } from '$lib/host';

export type Sent = Pick<Host['page'], 'data' | 'form' | 'status'> & { version: string };

/** Undefined for any but a reading page. */
export function sentWith(from: Document): Sent | undefined {
  const json = from.querySelector('script#stoa-sent')?.textContent;
  return json ? JSON.parse(json) : undefined;
}
