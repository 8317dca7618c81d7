import { z } from 'zod';
import { membersInBrowser, operation, type Context } from '../../../core/index.js';
import { quick, sql } from '../../../platform/database/index.js';
import { forumRenderer, isNewAccount, postBody, type Writing } from '../posts/index.js';

type Text = Pick<Writing, 'body' | 'author_id'>;

/** Gives a function that renders any of these posts and comments. A new account's links earn no trust. */
export async function rendererFor(context: Context, texts: Text[]): Promise<(text: Text) => Promise<string>> {
  const { db, config } = context;
  const linkers = texts
    .filter(({ body }) => /\/\/|\[|<|www\.|\w#\d/.test(body))
    .map((text) => text.author_id);
  const trusted = linkers.length
    ? await db.rows<{ id: number }>(
        quick(sql`SELECT id FROM users u WHERE id = ANY(${linkers}) AND NOT ${isNewAccount(config)}`),
      )
    : [];
  const render = forumRenderer(context);
  return ({ body, author_id }) => render(body, !trusted.some(({ id }) => id === author_id));
}

const CHARACTERS_PER_PAGE = 100_000;

/** How many of these, from the first, one page takes: long texts make short pages. */
export function countFitting(texts: Pick<Writing, 'body'>[], atLeast: number): number {
  let room = CHARACTERS_PER_PAGE;
  const over = texts.findIndex(({ body }, index) => (room -= body.length) < 0 && index >= atLeast);
  return over < 0 ? texts.length : over;
}

export const previewMarkdown = operation({
  name: 'markdown_preview',
  summary: 'How the text of a post or comment will look, as HTML.',
  route: 'POST /markdown-previews',
  access: membersInBrowser,
  effect: 'read',
  background: true,
  input: (limits) => z.object({ body: postBody(limits).default('') }),
  output: z.object({ html: z.string() }),
  run: async (context, { body }) => ({ html: await forumRenderer(context)(body) }),
});
