import { Column, Entity, PrimaryColumn } from 'typeorm';
import { z } from 'zod';
import { text, type App } from '../../../core/index.js';
import { quick, sql } from '../../../platform/database/index.js';
import type { Post, PostKind } from './post.js';

export const FIELD_TYPES = ['short', 'long', 'choice', 'checkboxes', 'note'] as const;

const line = (limit: number): z.ZodString =>
  text(limit).overwrite((typed) => typed.replace(/\s+/g, ' ').trim());

export const FormField = z.object({
  id: z
    .string()
    .regex(/^[\w-]{0,100}$/, { error: 'forms:bad_id' })
    .default('')
    .describe('Its name in the address of /new. Left out, it is made from the label.'),
  type: z.enum(FIELD_TYPES).describe('A note asks nothing, and only shows its description.'),
  label: line(300).default('').describe('The heading of its answer.'),
  description: text(5000).default('').describe('Markdown.'),
  required: z.boolean().default(false),
  options: z.array(line(1000)).max(500).default([]).describe('Checkboxes without any are a single box.'),
  required_options: z.array(line(1000)).max(500).default([]).describe('The boxes that must be ticked.'),
  multiple: z.boolean().default(false).describe('A choice takes several of its options.'),
  placeholder: text(2000).default(''),
  value: text(5000).default('').describe('What it holds at first.'),
  code: line(40).default('').describe('The language in which a long answer is shown as code.'),
});
export type FormField = z.output<typeof FormField>;

/** What a space asks of a kind of post. */
@Entity('post_forms')
export class PostForm {
  @PrimaryColumn('int') space_id!: number;
  @PrimaryColumn('text') kind!: PostKind;
  /** What the post's title starts out as. */
  @Column('text') title!: string;
  @Column('text', { array: true }) tags!: string[];
  @Column('jsonb') fields!: FormField[];
}

const loosely = (heading: string): string =>
  heading
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s\\#*_:?]/g, '');

/** The labels of the required fields that have no heading with something below it. */
export async function missingFields(
  { db }: App,
  { space_id, kind, body }: Pick<Post, 'space_id' | 'kind' | 'body'>,
): Promise<string[]> {
  const { fields = [] } =
    (await db.first<PostForm>(
      quick(sql`SELECT fields FROM post_forms WHERE space_id = ${space_id} AND kind = ${kind}`),
    )) ?? {};
  if (fields.length === 0) return [];
  const labels = new Set(fields.map(({ label }) => loosely(label)));
  const answered = new Set<string>();
  let section = '';
  for (const written of body.split('\n')) {
    const words = loosely(written);
    if (/^(?:#{1,6} |\*\*)/.test(written) && labels.has(words)) section = words;
    // GitHub writes that for an empty answer.
    else if (words && words !== 'noresponse') answered.add(section);
  }
  return fields
    .filter(
      ({ label, required, required_options }) =>
        (required || required_options.length > 0) && !answered.has(loosely(label)),
    )
    .map(({ label }) => label);
}
