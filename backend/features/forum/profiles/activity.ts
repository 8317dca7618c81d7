import { z } from 'zod';
import {
  fetchPage,
  operation,
  orderBy,
  pageArguments,
  pageOf,
  readersInBrowser,
  time,
} from '../../../core/index.js';
import { sliceOf, sql } from '../../../platform/database/index.js';
import { BoardRow, fetchRows } from '../board/index.js';
import { findProfile, profileName, publicComments, publicPosts } from './profile.js';

const input = z.object({ username: profileName, ...pageArguments });

export const listProfilePosts = operation({
  name: 'profile_posts',
  summary: "A member's posts, latest activity first.",
  route: 'GET /profiles/:username/posts',
  access: readersInBrowser,
  effect: 'read',
  input,
  output: pageOf(BoardRow),
  async run(context, { username, ...page }) {
    const { id } = await findProfile(context, username);
    return fetchRows(context, { ...page, sort: 'active', author_id: id }, publicPosts);
  },
});

const ProfileComment = z.object({
  id: z.int(),
  post_id: z.int(),
  post_title: z.string(),
  opening: z.string(),
  via_agent: z.boolean(),
  created_at: time,
});

export const listProfileComments = operation({
  name: 'profile_comments',
  summary: "The first words of a member's comments, newest first.",
  route: 'GET /profiles/:username/comments',
  access: readersInBrowser,
  effect: 'read',
  input,
  output: pageOf(ProfileComment),
  async run(context, { username, ...page }) {
    const { id } = await findProfile(context, username);
    return fetchPage<z.input<typeof ProfileComment>>(context, page, {
      select: sql`
        SELECT c.id, c.post_id, p.title AS post_title, c.excerpt AS opening, c.via_agent, c.created_at
        FROM comments c JOIN posts p ON p.id = c.post_id`,
      within: sliceOf('c.author_id', id),
      where: publicComments,
      order: orderBy('profile', 'DESC', { 'c.id': 'int' }),
    });
  },
});
