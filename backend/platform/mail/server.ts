import { isIP } from 'node:net';
import { hostname } from 'node:os';
import { publicOrigin, type Config } from '../config/index.js';

export const mailIsOn = ({ mail }: Config): boolean => mail.smtp_url !== '';

export const takesMailIn = ({ mail }: Config): boolean => mail.in_address !== '';

export const siteHost = (config: Config): string => new URL(publicOrigin(config)).hostname;

export const senderAddress = (config: Config): string =>
  /[^\s<>]+@[^\s<>]+(?=>?\s*$)/.exec(config.mail.from)?.[0] ?? `noreply@${siteHost(config)}`;

/** Relays such as Google's hang up on `EHLO [127.0.0.1]`, which the library says on a host with a bare name. */
const greetingName = (config: Config): string =>
  [siteHost(config), senderAddress(config).split('@').at(-1)].find(
    (name) => name?.includes('.') && !isIP(name),
  ) ?? hostname();

/** Parameters in SMTP_URL, such as `?name=`, override these. */
export const connectionOptions = (
  config: Config,
  patienceMs: number,
): { name: string; connectionTimeout: number; greetingTimeout: number; socketTimeout: number } => ({
  name: greetingName(config),
  connectionTimeout: patienceMs,
  greetingTimeout: patienceMs,
  socketTimeout: patienceMs,
});
