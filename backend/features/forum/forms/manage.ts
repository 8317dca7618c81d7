import { z } from 'zod';
import { adminsInBrowser, Invalid, operation, text } from '../../../core/index.js';
import { recordAudit } from '../../site/audit/index.js';
import { findSpace, FormField, POST_KINDS, PostForm, spaceSlug, tagList } from '../posts/index.js';
import { readIssueForm } from './github.js';

const MOST_FIELDS = 50;

const Content = z.object({
  title: text(100).default('').describe('What a post’s title starts out as.'),
  tags: tagList(50).default([]).describe('Added to each post, unless they are reserved for staff.'),
  fields: z.array(FormField).max(MOST_FIELDS).default([]),
});

export const Form = Content.extend({ space: z.string(), kind: z.enum(POST_KINDS) });

function contentOf(yaml: string): z.output<typeof Content> {
  const { data, error } = Content.safeParse(readIssueForm(yaml));
  if (!data) throw new Invalid('yaml', 'forms:too_much', { key: error.issues[0]?.path.join('.') ?? '' });
  return data;
}

/** Each field gets an id and a heading of its own, as its answer is found by those. */
function settled(fields: FormField[], argument?: string): FormField[] {
  const ids = new Set(fields.map(({ id }) => id));
  return fields.map((field, at) => {
    const { type, label } = field;
    const earlier = fields.slice(0, at);
    const options = [...new Set(field.options.filter(Boolean))];
    const refuse = (name: string, key: string): never => {
      throw new Invalid(argument ?? name, key, { number: at + 1, label });
    };
    if (type === 'note' ? !field.description.trim() : !label)
      refuse(type === 'note' ? 'description' : 'label', 'forms:no_label');
    if (type === 'choice' && options.length === 0) refuse('options', 'forms:no_options');
    if (
      earlier.some(
        (other) => (field.id && other.id === field.id) || (!field.id && label && other.label === label),
      )
    )
      refuse('label', 'forms:twice');

    const stem =
      label
        .toLowerCase()
        .match(/[a-z\d]+/g)
        ?.join('-')
        .slice(0, 40) ?? 'field';
    let id = field.id || stem;
    for (let number = 2; !field.id && ids.has(id); number++) id = `${stem}-${number}`;
    ids.add(id);
    const required_options =
      type === 'checkboxes' ? field.required_options.filter((option) => options.includes(option)) : [];
    return { ...field, id, options, required_options, required: field.required && type !== 'note' };
  });
}

export const saveForm = operation({
  name: 'form_save',
  summary:
    'Set the form that a space has for a kind of post, from `fields` or from `yaml`. With no fields, it has none.',
  route: 'PUT /spaces/:space/forms/:kind',
  access: adminsInBrowser,
  effect: 'idempotent',
  input: Content.extend({
    space: spaceSlug,
    kind: z.enum(POST_KINDS),
    yaml: text(100_000).optional().describe('A GitHub issue form, in place of the other three.'),
  }),
  output: Form,
  run: (context, { space: slug, kind, yaml, ...given }) =>
    context.transaction(async (tx) => {
      const space = await findSpace(tx, slug);
      const content = yaml ? contentOf(yaml) : given;
      const form = { ...content, space_id: space.id, kind, fields: settled(content.fields, yaml && 'yaml') };
      if (form.fields.length > 0) await tx.db.orm.upsert(PostForm, form, ['space_id', 'kind']);
      else await tx.db.orm.delete(PostForm, { space_id: space.id, kind });
      await recordAudit(tx, 'space.form', { space: space.slug, kind });
      return { ...form, space: space.slug };
    }),
});
