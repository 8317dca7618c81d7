import { z } from 'zod';
import {
  appearance,
  appearanceColumns,
  boundedCount,
  countUpTo,
  isStaffInBrowser,
  NotFound,
  operation,
  readersInBrowser,
  ROLES,
  text,
  time,
  visitor,
  type Author,
  type Actor,
  type Context,
} from '../../../core/index.js';
import { sql, type Sql } from '../../../platform/database/index.js';
import { isNamed } from '../../people/accounts/index.js';
import type { User } from '../../people/accounts/index.js';
import { visibleInThread } from '../comments/index.js';
import { listedPosts } from '../posts/index.js';
import { badgesByName } from '../../people/groups/index.js';

export const profileName = text(200).describe('In any letter case.');

// A profile looks the same to everyone, its owner and staff too, so it goes by what a visitor may see.
export const publicPosts = listedPosts(visitor);
export const publicComments = sql`${visibleInThread(visitor)} AND ${publicPosts}`;

type Profile = NonNullable<Author> & Pick<User, 'role' | 'kind' | 'bio' | 'created_at'>;

/** Over `users u`. That somebody belonged to the old site is told only to those who can see it from a post. */
export const hasProfileFor = (actor: Actor): Sql => sql`(u.kind <> 'imported' OR ${isStaffInBrowser(actor)}
  OR EXISTS (SELECT FROM posts p WHERE (p.author_id = u.id OR p.assignee_id = u.id) AND ${listedPosts(actor)})
  OR EXISTS (SELECT FROM comments c JOIN posts p ON p.id = c.post_id
    WHERE c.author_id = u.id AND ${visibleInThread(actor)} AND ${listedPosts(actor)}))`;

export async function findProfile({ db, actor }: Context, username: string): Promise<Profile> {
  const profile = await db.first<Profile>(sql`
    SELECT id, username, ${appearanceColumns}, role, kind, created_at, CASE WHEN bio_hidden THEN '' ELSE bio END AS bio
    FROM users u WHERE ${isNamed(username)} AND ${hasProfileFor(actor)}`);
  if (!profile) throw new NotFound('profile:not_found');
  return profile;
}

export const viewProfile = operation({
  name: 'profile_view',
  summary: 'What anyone may know of a member.',
  route: 'GET /profiles/:username',
  access: readersInBrowser,
  effect: 'read',
  input: z.object({ username: profileName }),
  output: z.object({
    id: z.int(),
    username: z.string(),
    ...appearance,
    role: z.enum(ROLES),
    kind: z.enum(['person', 'imported', 'sample', 'mail']),
    bio: z.string(),
    created_at: time,
    badges: z.array(z.string()),
    post_count: boundedCount,
    comment_count: boundedCount,
    answer_count: z.int().describe('Comments that were accepted as the answer.'),
  }),
  async run(context, { username }) {
    const profile = await findProfile(context, username);
    const comments = sql`FROM comments c JOIN posts p ON p.id = c.post_id WHERE c.author_id = ${profile.id} AND ${publicComments}`;
    const counts = await context.db.one<Record<'post_count' | 'comment_count' | 'answer_count', number>>(sql`
      SELECT ${countUpTo(sql`SELECT FROM posts p WHERE p.author_id = ${profile.id} AND ${publicPosts}`)} AS post_count,
        ${countUpTo(sql`SELECT ${comments}`)} AS comment_count,
        (SELECT count(*)::int ${comments} AND p.accepted_comment_id = c.id) AS answer_count`);
    return { ...profile, badges: Object.values(await badgesByName(context, [profile.id])).flat(), ...counts };
  },
});
