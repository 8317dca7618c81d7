// Which posts and comments link to a post. Whether a reader may know is decided when they read.
import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';
import { on, visitor, type Context, type Rereading } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { inspectMarkdown, MARKDOWN_VERSION } from '../../../platform/markdown/index.js';
import type { Place } from '../comments/index.js';
import { isOnShow, markLinked, mayRead } from '../posts/index.js';

const MOST_PER_TEXT = 20;
const MAY_LINK = /(#|\/posts\/)[0-9]/;

@Entity('post_mentions')
export class PostMention {
  @PrimaryGeneratedColumn() id!: number;
  @Column('int') mentioned_id!: number;
  @Column('int') post_id!: number;
  @Column('int', { nullable: true }) comment_id!: number | null;
  @Column('timestamptz') created_at!: Date;
}

type Text = Place & { body: string; written_at: Date; shown: boolean };

function postsLinkedIn({ url }: Context, { body, post_id }: Text): number[] {
  const ids = inspectMarkdown(body, { forum: true }).links.flatMap((link) => {
    const path = link.url.startsWith(url('/')) ? link.url.slice(url('').length) : link.url;
    return /^\/posts\/(\d{1,9})(?!\d)/.exec(path)?.slice(1).map(Number) ?? [];
  });
  return [...new Set(ids)].filter((id) => id !== post_id).slice(0, MOST_PER_TEXT);
}

const textsThatMayLink = ({ db }: Context, places: Place[]): Promise<Text[]> =>
  db.rows(sql`
    SELECT * FROM (
      SELECT id AS post_id, NULL::int AS comment_id, body, coalesce(edited_at, created_at) AS written_at,
        ${mayRead(visitor, 'p')} AS shown
      FROM posts p WHERE id = ANY(${places.flatMap(({ post_id, comment_id }) => (comment_id ? [] : post_id))})
      UNION ALL SELECT post_id, c.id, c.body, coalesce(c.edited_at, c.created_at),
        ${isOnShow('c')} AND ${mayRead(visitor, 'p')}
      FROM comments c JOIN posts p ON p.id = c.post_id WHERE c.id = ANY(${places.flatMap(({ comment_id }) => comment_id ?? [])})
    ) texts WHERE body ~ ${MAY_LINK.source}`);

/** Makes the mentions of these texts what they now hold. Returns the posts that gained one that all can see. */
async function recordMentions(tx: Context, places: Place[], edited: Place[]): Promise<number[]> {
  const links = (await textsThatMayLink(tx, places)).flatMap((text) =>
    postsLinkedIn(tx, text).map((mentioned_id) => ({ ...text, body: undefined, mentioned_id })),
  );
  const linked = sql`json_to_recordset(${JSON.stringify(links)})
    AS l (mentioned_id int, post_id int, comment_id int, written_at timestamptz, shown boolean)`;
  const sameText = sql`m.post_id = l.post_id AND m.comment_id IS NOT DISTINCT FROM l.comment_id`;
  if (edited.length > 0)
    await tx.db.run(sql`
      DELETE FROM post_mentions m USING json_to_recordset(${JSON.stringify(edited)}) AS e (post_id int, comment_id int)
      WHERE m.post_id = e.post_id AND m.comment_id IS NOT DISTINCT FROM e.comment_id
        AND NOT EXISTS (SELECT FROM ${linked} WHERE ${sameText} AND m.mentioned_id = l.mentioned_id)`);
  if (links.length === 0) return [];
  const added = await tx.db.rows<PostMention>(sql`
    INSERT INTO post_mentions (mentioned_id, post_id, comment_id, created_at)
    SELECT l.mentioned_id, l.post_id, l.comment_id, greatest(l.written_at, p.created_at)
    FROM ${linked} JOIN posts p ON p.id = l.mentioned_id ON CONFLICT DO NOTHING RETURNING *`);
  const shown = links.filter((link) => link.shown);
  return added
    .filter((m) => shown.some((l) => l.post_id === m.post_id && l.comment_id === m.comment_id))
    .map(({ mentioned_id }) => mentioned_id);
}

export const followMentions = on('activity', async (tx, { changes }) => {
  const written = changes.filter(
    ({ type, body }) => /\.(created|body|deleted)$/.test(type) && (body === undefined || MAY_LINK.test(body)),
  );
  if (written.length === 0) return;
  const mentioned = await recordMentions(
    tx,
    written,
    written.filter(({ type }) => !type.endsWith('.created')),
  );
  if (mentioned.length === 0 || written.some(({ cause }) => cause === 'import')) return;
  await markLinked(tx, mentioned);
});

export const storedMentions = (['posts', 'comments'] as const).map((table): Rereading => ({
  name: `mentions in ${table}`,
  versions: [MARKDOWN_VERSION],
  table,
  atOnce: 200,
  async read(tx, ids) {
    const places =
      table === 'posts'
        ? ids.map((post_id) => ({ post_id, comment_id: null }))
        : await tx.db.rows<Place>(sql`SELECT post_id, id AS comment_id FROM comments WHERE id = ANY(${ids})`);
    await recordMentions(tx, places, places);
  },
}));
