import { Entity, PrimaryColumn } from 'typeorm';
import { z } from 'zod';
import {
  Conflict,
  Forbidden,
  hasRole,
  Invalid,
  members,
  membersReading,
  operation,
  type Context,
  type Member,
} from '../../../core/index.js';
import { sql, type Sql } from '../../../platform/database/index.js';
import { findSpace, POST_KINDS, readsSpace, tagName, type Reader } from '../../forum/posts/index.js';

const MOST_WATCHES = 200;
const SUBJECTS = ['tag', 'kind', 'all', 'space'] as const;

@Entity('watches')
export class Watch {
  @PrimaryColumn('text') subject!: (typeof SUBJECTS)[number];
  /** Of the tag or kind; a space's id. Empty for all. */
  @PrimaryColumn('text') name!: string;
  @PrimaryColumn('int') user_id!: number;
}

/** Where a post has come to stand. */
export interface Filing {
  tags: string[];
  kinds: string[];
  /** Its watchers hear of it, and those of its parent. */
  space_id?: number;
  /** It is new to the board, and so to those who watch all. */
  isNew: boolean;
}

/** A query for the `user_id` of each who watches any of that. */
export const watchersOf = ({ tags, kinds, space_id, isNew }: Filing): Sql => sql`
  SELECT DISTINCT user_id FROM watches w
  WHERE (subject = 'tag' AND name = ANY(${tags})) OR (subject = 'kind' AND name = ANY(${kinds}))
    OR (subject = 'space' AND name IN (SELECT unnest(ARRAY[id, parent_id])::text FROM spaces WHERE id = ${space_id ?? null}))
    OR (subject = 'all' AND ${isNew} AND EXISTS (SELECT FROM users WHERE id = w.user_id AND role <> 'member'))`;

const Watches = z.object({ items: z.array(z.object({ subject: z.enum(SUBJECTS), name: z.string() })) });

/** A query for a member's watches, without those of spaces that the reader may not read. */
export const watchesOf = (userId: number, reader: Reader): Sql => sql`
  SELECT w.subject, coalesce(space.slug, w.name) AS name
  FROM watches w LEFT JOIN spaces space ON w.subject = 'space' AND space.id::text = w.name AND ${readsSpace(reader)}
  WHERE w.user_id = ${userId} AND (w.subject <> 'space' OR space.id IS NOT NULL) ORDER BY 1, 2`;

const readWatches = async ({ db, actor }: Context<Member>): Promise<z.infer<typeof Watches>> => ({
  items: await db.rows(watchesOf(actor.user.id, actor)),
});

export const listWatches = operation({
  name: 'watch_list',
  summary: 'The tags, kinds and spaces whose new posts you are told of.',
  route: 'GET /me/watches',
  access: membersReading,
  effect: 'read',
  background: true,
  input: z.object({}),
  output: Watches,
  run: readWatches,
});

async function checkMayWatch(
  { db, actor: { user } }: Context<Member>,
  { subject, name }: Watch,
): Promise<void> {
  if (subject === 'all' && !hasRole(user, 'moderator')) throw new Forbidden('watch:all_is_for_staff');
  if (subject === 'tag' && !name) throw new Invalid('name', 'errors:required');
  if (subject === 'kind' && !POST_KINDS.some((kind) => kind === name))
    throw new Invalid('name', 'watch:no_such_kind', { kinds: POST_KINDS.join(', ') });
  if ((await db.orm.countBy(Watch, { user_id: user.id })) >= MOST_WATCHES)
    throw new Conflict('watch:too_many', { limit: MOST_WATCHES });
}

export const setWatch = operation({
  name: 'watch_set',
  summary:
    'Be told of the new posts with a tag, of a kind or in a space, or as staff of all. With false, stop that.',
  route: 'PUT /me/watches',
  access: members,
  effect: 'idempotent',
  input: z.object({
    subject: z.enum(SUBJECTS),
    name: tagName.optional().describe("Of the tag or kind, or a space's slug."),
    watching: z.boolean().default(true),
  }),
  output: Watches,
  async run(context, { subject, name = '', watching }) {
    const { orm } = context.db;
    // Its owner's other tokens would read the name.
    if (subject === 'tag' && context.actor.bearer?.space_id) throw new Forbidden('spaces:token_confined');
    const stored = subject === 'space' ? String((await findSpace(context, name)).id) : name;
    const watch = { subject, name: subject === 'all' ? '' : stored, user_id: context.actor.user.id };
    if (!watching) await orm.delete(Watch, watch);
    else if (!(await orm.existsBy(Watch, watch))) {
      await checkMayWatch(context, watch);
      await orm.createQueryBuilder().insert().into(Watch).values(watch).orIgnore().execute();
    }
    return readWatches(context);
  },
});

export async function moveWatches(
  { db }: Context,
  { from, to }: { from: string; to: string | null },
): Promise<void> {
  if (from === to) return;
  if (to)
    await db.run(sql`
      INSERT INTO watches (subject, name, user_id)
      SELECT subject, ${to}, user_id FROM watches WHERE subject = 'tag' AND name = ${from} ON CONFLICT DO NOTHING`);
  await db.orm.delete(Watch, { subject: 'tag', name: from });
}
