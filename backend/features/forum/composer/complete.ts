import emojiByName from 'markdown-it-emoji/lib/data/full.mjs';
import { z } from 'zod';
import { appearanceColumns, membersInBrowser, operation, text, type Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { visibleInThread } from '../comments/index.js';
import { listedPosts, postId } from '../posts/index.js';

const Completion = z.object({ insert: z.string(), label: z.string() });
type Completion = z.infer<typeof Completion>;

interface Named {
  username: string;
  name: string | null;
}

const MOST = 6;
// Each key that is typed asks again, so only so many are looked at.
const CANDIDATE_MEMBERS = 200;
const NEWEST_POSTS = 20_000;

/** Those in this thread come first. Whoever wrote only where the writer cannot read, such as a customer, is not named. */
async function members({ db, actor }: Context, start: string, post_id = 0): Promise<Completion[]> {
  const matches = sql`u.id <> ${actor.user?.id ?? 0} AND (starts_with(lower(u.username), lower(${start}))
    OR (NOT u.bio_hidden AND strpos(' ' || lower(u.display_name), ' ' || lower(${start})) > 0))`;
  const posts = sql`FROM posts p WHERE ${listedPosts(actor)}`;
  const comments = sql`FROM comments c JOIN posts p ON p.id = c.post_id WHERE ${visibleInThread(actor)} AND ${listedPosts(actor)}`;
  const [inThread, others] = await Promise.all([
    db.rows<Named>(sql`
      SELECT username, ${appearanceColumns} FROM users u WHERE ${matches} AND id IN (
        SELECT p.author_id ${posts} AND p.id = ${post_id} UNION SELECT c.author_id ${comments} AND p.id = ${post_id})
      ORDER BY lower(username) LIMIT ${MOST}`),
    start
      ? db.rows<Named>(sql`
          SELECT username, ${appearanceColumns} FROM (
            SELECT * FROM users u WHERE ${matches} ORDER BY length(username), username LIMIT ${CANDIDATE_MEMBERS}) u
          WHERE role <> 'member' OR EXISTS (SELECT ${posts} AND p.author_id = u.id OFFSET 0)
            OR EXISTS (SELECT ${comments} AND c.author_id = u.id OFFSET 0)
          ORDER BY length(username), username LIMIT ${MOST}`)
      : [],
  ]);
  const names = new Map([...inThread, ...others].map(({ username, name }) => [username, name]));
  return [...names].slice(0, MOST).map(([username, name]) => ({ insert: `@${username}`, label: name ?? '' }));
}

async function posts({ db, actor }: Context, typed: string): Promise<Completion[]> {
  const number = /^\d{1,9}$/.test(typed) ? Number(typed) : 0;
  const found = await db.rows<{ id: number; title: string }>(sql`
    SELECT id, title FROM posts p WHERE ${listedPosts(actor)} AND ${
      number
        ? sql`id = ${number}`
        : sql`id > (SELECT max(id) FROM posts) - ${NEWEST_POSTS} AND strpos(lower(title), lower(${typed})) > 0`
    } ORDER BY id DESC LIMIT ${MOST}`);
  return found.map(({ id, title }) => ({ insert: `#${id}`, label: title }));
}

const emoji = (start: string): Completion[] =>
  Object.entries(emojiByName)
    .filter(([name]) => `_${name}`.includes(`_${start.toLowerCase()}`))
    .sort(([a], [b]) => a.length - b.length)
    .slice(0, MOST)
    .map(([name, insert]) => ({ insert, label: `:${name}:` }));

export const complete = operation({
  name: 'editor_complete',
  summary: 'The members, posts or emoji that what is typed after @, # or : may mean.',
  route: 'page',
  access: membersInBrowser,
  effect: 'read',
  background: true,
  input: z.object({ sign: z.enum(['@', '#', ':']), typed: text(60).default(''), post_id: postId.optional() }),
  output: z.object({ items: z.array(Completion) }),
  run: async (context, { sign, typed, post_id }) => ({
    items:
      sign === '@'
        ? await members(context, typed, post_id)
        : sign === '#'
          ? await posts(context, typed)
          : emoji(typed),
  }),
});
