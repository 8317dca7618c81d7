import { access, constants } from 'node:fs/promises';
import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { Meilisearch } from 'meilisearch';
import { publicOrigin, type Config } from '../../platform/config/index.js';
import { freeBytes, LEAST_FREE_BYTES } from '../../platform/disk.js';
import { FileStore } from '../../platform/files/index.js';
import { faultOf, probeMail, senderAddress } from '../../platform/mail/index.js';
import { messageOf } from '../../platform/operator-error.js';
import { version } from '../../platform/package-root.js';
import type { Finding } from './finding.js';

const GIB = 2 ** 30;
const TIMEOUT_MS = 5000;

function checkAddress(config: Config): Finding {
  const { url, host, trust_proxy } = config.server;
  const origin = publicOrigin(config);
  const local = (name: string): boolean => /^(localhost|127\.[\d.]+|\[?::1\]?)$/.test(name);
  if (!url && !local(host))
    return ['warn', 'address', `Links lead to ${origin}. Set STOA_URL to the public address.`];
  if (origin.startsWith('http:') && !local(new URL(origin).hostname)) {
    return ['warn', 'address', `${origin} is not HTTPS: passwords travel in the clear, and OAuth is off.`];
  }
  if (origin.startsWith('https:') && trust_proxy === 0) {
    return [
      'warn',
      'address',
      'HTTPS means a proxy. Set STOA_TRUST_PROXY, or all visitors share one rate limit.',
    ];
  }
  return ['ok', 'address', origin];
}

async function checkFolder({ server: { data } }: Config): Promise<Finding> {
  let folder = data;
  while (!existsSync(folder)) folder = dirname(folder);
  await access(folder, constants.W_OK);
  const free = await freeBytes(folder);
  if (free < LEAST_FREE_BYTES) return ['fail', 'data', `The disk of ${data} is full.`];
  return [free < GIB ? 'warn' : 'ok', 'data', `${data}, ${(free / GIB).toFixed(1)} GiB free`];
}

async function checkUploads(config: Config): Promise<Finding> {
  const { bucket } = new FileStore(config);
  if (!bucket) return ['ok', 'uploads', 'in STOA_DATA'];
  if (!(await bucket.check()).erases)
    return [
      'warn',
      'uploads',
      'The bucket keeps deleted files as old versions. Let the key list and delete versions.',
    ];
  return ['ok', 'uploads', `${config.uploads.s3_url} can be written, listed and deleted from`];
}

async function checkSearch({ search }: Config): Promise<Finding> {
  if (!search.meili_url)
    return ['ok', 'search', 'MEILI_URL is not set: a Meilisearch on PATH, or else PostgreSQL'];
  const client = new Meilisearch({ host: search.meili_url, apiKey: search.meili_key, timeout: TIMEOUT_MS });
  // A key made for Stoa may read tasks, but not the server's version.
  await client.tasks.getTasks({ limit: 1 });
  return ['ok', 'search', `Meilisearch at ${new URL(search.meili_url).origin} accepts the key`];
}

async function checkMail(config: Config, recipient?: string): Promise<Finding> {
  const { smtp_url } = config.mail;
  if (!smtp_url) return ['warn', 'mail', 'SMTP_URL is not set: no notifications or password resets by mail.'];
  const from = senderAddress(config);
  const to = recipient ?? from;
  try {
    await probeMail(config, to, TIMEOUT_MS);
  } catch (error) {
    if (faultOf(error) !== 'address') throw error;
    return ['warn', 'mail', `${to} has no mailbox, so sending was not proved: ${messageOf(error)}`];
  }
  return ['ok', 'mail', `${new URL(smtp_url).host} takes mail from ${from} to ${to}`];
}

async function checkMailbox(config: Config): Promise<Finding> {
  const { in_address, imap_url } = config.mail;
  if (!imap_url)
    return ['ok', 'mail in', `IMAP_URL is not set: mail to ${in_address} comes through "stoa mail receive"`];
  const { probeMailbox } = await import('../../platform/incoming-mail/index.js');
  const { path, exists, readOnly } = await probeMailbox(config, TIMEOUT_MS);
  if (readOnly) return ['fail', 'mail in', `${path} is read-only, so no mail can be marked as read.`];
  return ['ok', 'mail in', `${path} on ${new URL(imap_url).host} can be read, and holds ${exists} mails`];
}

const orFailure = (subject: string, advice: string, check: Promise<Finding>): Promise<Finding> =>
  check.catch((error: unknown) => ['fail', subject, `${messageOf(error)}. ${advice}`]);

/** `recipient` is a real member's address: a server may take mail for its own domain and relay none. */
export async function checkSurroundings(config: Config, recipient?: string): Promise<Finding[]> {
  return [
    ['ok', 'settings', `Stoa ${version} on Node.js ${process.versions.node}`],
    checkAddress(config),
    config.rates.enforce === 'on'
      ? ['ok', 'limits', 'enforced']
      : ['warn', 'limits', 'STOA_RATE_LIMITS is off.'],
    await orFailure('data', 'Check STOA_DATA and its owner.', checkFolder(config)),
    await orFailure('uploads', 'Check the settings in [uploads].', checkUploads(config)),
    await orFailure('search', 'Check MEILI_URL and MEILI_KEY.', checkSearch(config)),
    await orFailure('mail', 'Check SMTP_URL and MAIL_FROM.', checkMail(config, recipient)),
    ...(config.mail.in_address ? [await orFailure('mail in', 'Check IMAP_URL.', checkMailbox(config))] : []),
  ];
}
