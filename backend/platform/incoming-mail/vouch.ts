import { Resolver } from 'node:dns/promises';
import { isIP } from 'node:net';
import { dkimVerify, spf, type DNSResolver } from 'mailauth';
import type { Config } from '../config/index.js';
import type { Message } from './message.js';

/** What the mail server that took the message knows of it. Left out, it is read from the headers that this server added. */
export interface Envelope {
  recipient?: string;
  sender?: string;
  clientIp?: string;
}

const MOST_SIGNATURES = 10;

/** Only the topmost hop over SMTP is our own server's word. Whatever stands below it, the sender may have written. */
function clientOf({ headers }: Message): string | undefined {
  const hop = headers('received').find(
    (value) => /^from\s/i.test(value) && !/\swith (?:UTF8)?LMTP/i.test(value),
  );
  // The name that a client greets with is its own choice, and may look like an address.
  const clause = (hop?.split(/\sby\s/i)[0] ?? '').replace(/\b(?:helo|ehlo|ident)[= ]\S+/gi, '');
  const addressIn = (text: string): string | undefined =>
    [...text.matchAll(/[[(](?:IPv6:)?([\da-f:.]+)[\])]/gi)].map(([, ip = '']) => ip).find(isIP);
  return addressIn(clause.replace(/^from\s+\S+/i, '')) ?? addressIn(clause);
}

/** Whether DKIM or SPF vouches for the domain of the `From`. `unknown`: DNS did not answer. */
export async function vouchFor(
  { mail }: Config,
  raw: Buffer,
  message: Message,
  envelope: Envelope,
): Promise<'yes' | 'no' | 'unknown'> {
  const dns = new Resolver({ timeout: 2500, tries: 2 });
  if (mail.dns_servers.length > 0) dns.setServers(mail.dns_servers);
  const resolver: DNSResolver = (name, type) => dns.resolve(name, type) as Promise<string[]>;
  const verdicts: string[] = [];

  if (message.headers('dkim-signature').length <= MOST_SIGNATURES) {
    const { results } = await dkimVerify(raw, { resolver });
    // A signature over only a part of the body says nothing of the rest.
    verdicts.push(
      ...results.flatMap(({ status }) => (status.aligned && !status.underSized ? status.result : [])),
    );
  }
  const domain = message.from?.address.split('@')[1];
  const sender = (envelope.sender ?? message.headers('return-path')[0] ?? '')
    .replace(/[<>]/g, '')
    .toLowerCase();
  const ip = envelope.clientIp ?? clientOf(message);
  if (!verdicts.includes('pass') && ip && (sender.endsWith(`@${domain}`) || sender.endsWith(`.${domain}`)))
    verdicts.push((await spf({ ip, sender, resolver })).status.result);

  if (verdicts.includes('pass')) return 'yes';
  return verdicts.includes('temperror') ? 'unknown' : 'no';
}
