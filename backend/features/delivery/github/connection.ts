import { Column, Entity, PrimaryColumn } from 'typeorm';
import { z } from 'zod';
import { adminsInBrowser, done, operation, time } from '../../../core/index.js';
import { randomSecret } from '../../../platform/secret-store.js';
import { recordAudit } from '../../site/audit/index.js';

export const THE_ONE = { id: 1 };

@Entity('github_connection')
export class GithubConnection {
  @PrimaryColumn('int') id!: number;
  /** Kept readable, as every delivery is checked with it. */
  @Column('text') secret!: string;
  @Column('timestamptz', { nullable: true }) heard_at!: Date | null;
  @Column('text', { nullable: true }) heard_from!: string | null;
}

export const showGithub = operation({
  name: 'github_connection',
  summary: "The address for a GitHub repository's webhook, and when one was last heard from.",
  route: 'GET /admin/github',
  access: adminsInBrowser,
  effect: 'read',
  input: z.object({}),
  output: z.object({
    url: z.string(),
    connected: z.boolean().describe('Whether a secret is set.'),
    heard_at: time.nullable(),
    heard_from: z.string().nullable(),
  }),
  async run({ db, url }) {
    const connection = await db.orm.findOneBy(GithubConnection, THE_ONE);
    return {
      url: url('/api/v1/integrations/github'),
      connected: connection !== null,
      heard_at: connection?.heard_at ?? null,
      heard_from: connection?.heard_from ?? null,
    };
  },
});

export const connectGithub = operation({
  name: 'github_connect',
  summary: 'Set the secret with which GitHub signs its webhooks. The old one stops working at once.',
  route: 'PUT /admin/github',
  access: adminsInBrowser,
  effect: 'update',
  input: z.object({
    secret: z.string().trim().min(16).max(200).optional().describe('Left out, Stoa makes one.'),
  }),
  output: z.object({ secret: z.string().describe('It is shown only now.') }),
  run: (context, { secret = randomSecret() }) =>
    context.transaction(async (tx) => {
      await tx.db.orm.upsert(GithubConnection, { ...THE_ONE, secret, heard_at: null, heard_from: null }, [
        'id',
      ]);
      await recordAudit(tx, 'github.connect');
      return { secret };
    }),
});

export const disconnectGithub = operation({
  name: 'github_disconnect',
  summary: 'Forget the secret, and so refuse all that GitHub sends. The links in threads stay.',
  route: 'DELETE /admin/github',
  access: adminsInBrowser,
  effect: 'delete',
  input: z.object({}),
  output: done,
  run: (context) =>
    context.transaction(async (tx) => {
      const { affected } = await tx.db.orm.delete(GithubConnection, THE_ONE);
      if (affected) await recordAudit(tx, 'github.disconnect');
      return { ok: true };
    }),
});
