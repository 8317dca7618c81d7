import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';
import { z } from 'zod';
import { id, NotFound, time, type App } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import type { Locale } from '../../../platform/i18n.js';
import { POST_KINDS, type PostKind } from '../../forum/posts/index.js';

export const WEBHOOK_EVENTS = [
  'post.created',
  'post.updated',
  'post.status_changed',
  'post.deleted',
  'comment.created',
  'comment.updated',
  'comment.deleted',
  'answer.accepted',
  'report.created',
] as const;
export type WebhookEvent = (typeof WEBHOOK_EVENTS)[number];

export const WEBHOOK_FORMATS = ['json', 'slack', 'discord', 'feishu', 'dingtalk', 'wecom'] as const;
export const DELIVERY_STATES = ['pending', 'delivered', 'failed', 'withheld'] as const;

@Entity('webhooks')
export class Webhook {
  @PrimaryGeneratedColumn() id!: number;
  @Column('text') url!: string;
  @Column('text') format!: (typeof WEBHOOK_FORMATS)[number];
  /** Of a chat message. */
  @Column('text') locale!: Locale;
  /** Kept readable, as every delivery is signed with it. Stoa's own for JSON; for a chat, the bot's or empty. */
  @Column('text') secret!: string;
  @Column('text', { array: true }) events!: WebhookEvent[];
  /** Here and in `tags`, none means any. */
  @Column('text', { array: true }) kinds!: PostKind[];
  @Column('text', { array: true }) tags!: string[];
  /** None means any that is not private. */
  @Column('int', { array: true }) space_ids!: number[];
  @Column('boolean') active!: boolean;
  @Column('timestamptz') created_at!: Date;
}

/** It holds no payload: that is made at each try, from what may be seen then. */
@Entity('webhook_deliveries')
export class Delivery {
  @PrimaryGeneratedColumn() id!: number;
  @Column('uuid') message_id!: string;
  @Column('int') webhook_id!: number;
  @Column('text') event!: WebhookEvent | 'ping';
  @Column('int', { nullable: true }) post_id!: number | null;
  @Column('int', { nullable: true }) comment_id!: number | null;
  @Column('text') state!: (typeof DELIVERY_STATES)[number];
  @Column('int') attempts!: number;
  @Column('int', { nullable: true }) response_status!: number | null;
  @Column('text', { nullable: true }) failure!: string | null;
  @Column('text', { nullable: true }) refusal!: string | null;
  @Column('timestamptz') created_at!: Date;
  @Column('timestamptz', { nullable: true }) attempted_at!: Date | null;
  @Column('timestamptz', { nullable: true }) next_try_at!: Date | null;
  /** How often it was sent again after it had arrived. */
  @Column('int') repeats!: number;
}

export const webhookId = id.describe('The id of the webhook.');

export const ShownWebhook = z.object({
  id: z.int(),
  url: z.string(),
  format: z.enum(WEBHOOK_FORMATS),
  locale: z.string(),
  events: z.array(z.enum(WEBHOOK_EVENTS)),
  kinds: z.array(z.enum(POST_KINDS)),
  tags: z.array(z.string()),
  spaces: z.array(z.string()),
  active: z.boolean(),
  created_at: time,
});

/** Over `webhooks w`. */
export const spacesOfWebhook = sql`ARRAY(SELECT slug FROM spaces WHERE id = ANY(w.space_ids) ORDER BY slug) AS spaces`;

export async function findWebhook({ db }: App, webhookId: number): Promise<Webhook & { spaces: string[] }> {
  const webhook = await db.first<Webhook & { spaces: string[] }>(
    sql`SELECT w.*, ${spacesOfWebhook} FROM webhooks w WHERE id = ${webhookId}`,
  );
  if (!webhook) throw new NotFound('admin:webhooks.missing');
  return webhook;
}
