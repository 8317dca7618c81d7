import type { Configuration } from 'openid-client';
import { z } from 'zod';

export const providerId = z.enum(['oidc', 'github']);
export type ProviderId = z.infer<typeof providerId>;

/** Who a provider says that somebody is. Only `issuer` and `subject` ever lead to an account. */
export interface OutsidePerson {
  issuer: string;
  subject: string;
  name: string;
  full_name?: string;
  picture_url?: string;
  email: string | null;
  email_verified: boolean;
  /** Left out by a provider that has no say in groups. */
  groups?: string[];
}

export interface Checks {
  expectedState: string;
  pkceCodeVerifier: string;
}

export interface Provider {
  id: ProviderId;
  name: string;
  scope: string;
  client(): Promise<Configuration>;
  /** Trades the code in the address that the browser came back to. */
  identify(callback: URL, checks: Checks, withGroups: boolean): Promise<OutsidePerson>;
}

export const TIMEOUT_SECONDS = 15;

/** What a provider may leave out, or send as anything at all. */
export const pictureAddress = z
  .string()
  .max(2000)
  .regex(/^https?:\/\/[!-~]+$/)
  .optional()
  .catch(undefined);

/** Text from a provider, made fit to store. */
export const outsideText = z.string().transform((text) =>
  text
    .replace(/\p{Cc}/gu, '')
    .slice(0, 254)
    .toWellFormed(),
);
