import type { Context } from '../../../core/index.js';
import type { Delivery, Webhook } from './webhook.js';

export interface Outgoing {
  url: string | URL;
  body: string;
  headers?: Record<string, string>;
  /** Another body to send at once, if the service's refusal asks for one. */
  amend?: (refusal: Refusal) => string | undefined;
}

export interface Refusal {
  /** In the service's own words. */
  reason: string | null;
  /** The least wait before the next try, or null if that would be refused too. */
  waitSeconds: number | null;
}

/** How one kind of receiver is spoken to. */
export interface Format {
  /** Whether the service gives out a secret to sign with. */
  takesSecret?: boolean;
  /** The most that one address is sent. Windows are fixed, so this leaves room for a burst on both sides of an edge. */
  pace?: { limit: number; seconds: number };
  /** The request as of this moment, or nothing if its subject is hidden or gone. */
  compose(context: Context, webhook: Webhook, delivery: Delivery): Promise<Outgoing | undefined>;
  refusalIn(response: Response): Promise<Refusal | undefined>;
}
