import { Entity, PrimaryColumn } from 'typeorm';
import { z } from 'zod';
import { membersInBrowser, operation } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { editableOf, type Editable } from '../../../platform/markdown/index.js';
import { postBody } from '../posts/index.js';

/** A member who chose the Markdown box over the rich editor. */
@Entity('markdown_writers')
export class MarkdownWriter {
  @PrimaryColumn('int') user_id!: number;
}

const Choice = z.object({ rich: z.boolean() });

export const editorChoice = operation({
  name: 'editor_choice',
  summary: 'Whether you write in the rich editor.',
  route: 'page',
  access: membersInBrowser,
  effect: 'read',
  background: true,
  input: z.object({}),
  output: Choice,
  run: async ({ db, actor }) => ({
    rich: !(await db.orm.existsBy(MarkdownWriter, { user_id: actor.user.id })),
  }),
});

export const chooseEditor = operation({
  name: 'editor_choose',
  summary: 'Write in the rich editor, or in Markdown.',
  route: 'page',
  access: membersInBrowser,
  effect: 'idempotent',
  input: Choice,
  output: Choice,
  async run({ db, actor: { user } }, { rich }) {
    if (rich) await db.orm.delete(MarkdownWriter, { user_id: user.id });
    else await db.run(sql`INSERT INTO markdown_writers VALUES (${user.id}) ON CONFLICT DO NOTHING`);
    return { rich };
  },
});

export const openInEditor = operation({
  name: 'editor_open',
  summary: 'A text as the rich editor shows it.',
  route: 'page',
  access: membersInBrowser,
  effect: 'read',
  background: true,
  input: (limits) => z.object({ body: postBody(limits).default('') }),
  output: z.object({ doc: z.custom<Editable>() }),
  run: (_, { body }) => ({ doc: editableOf(body) }),
});
