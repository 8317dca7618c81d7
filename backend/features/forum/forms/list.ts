import { z } from 'zod';
import { membersInBrowser, operation, type Actor } from '../../../core/index.js';
import { sql, type Sql } from '../../../platform/database/index.js';
import { plainTextOf } from '../../../platform/markdown/index.js';
import { FormField, forumRenderer, readsSpace } from '../posts/index.js';
import { Form } from './manage.js';

const seenBy = (actor: Actor): Sql => sql`
  FROM post_forms form JOIN spaces space ON space.id = form.space_id
  WHERE ${readsSpace(actor)} AND form.kind = ANY(space.kinds) ORDER BY space.id, form.kind`;

/** For `me`. A field with a box that must be ticked counts as required. */
export const formsSeenBy = (actor: Actor): Sql => sql`
  SELECT space.slug AS space, form.kind, (
    SELECT jsonb_agg(field || jsonb_build_object('required', (field -> 'required')::boolean OR field -> 'required_options' <> '[]'))
    FROM jsonb_array_elements(form.fields) field) AS fields
  ${seenBy(actor)}`;

const ShownField = FormField.extend({ html: z.string(), option_labels: z.array(z.string()) });
const ShownForm = Form.extend({ fields: z.array(ShownField) });
export type ShownForm = z.output<typeof ShownForm>;

const LINK = /\[[^[\]]+\]\([^()]+\)/g;

export const listForms = operation({
  name: 'form_list',
  summary: 'The forms of the spaces that you may read, with their descriptions as HTML.',
  route: 'GET /forms',
  access: membersInBrowser,
  effect: 'read',
  input: z.object({}),
  output: z.object({ items: z.array(ShownForm) }),
  async run(context) {
    const render = forumRenderer(context);
    const forms = await context.db.rows<z.output<typeof Form>>(
      sql`SELECT form.*, space.slug AS space ${seenBy(context.actor)}`,
    );

    // A box's label is Markdown. Its links, such as to a code of conduct, go with the description.
    async function show(field: FormField): Promise<z.input<typeof ShownField>> {
      const isMarkdown = field.type === 'checkboxes';
      const links = isMarkdown ? (field.options.join('\n').match(LINK) ?? []) : [];
      const described = `${field.description}\n\n${links.join(' · ')}`.trim();
      return {
        ...field,
        html: described && (await render(described)),
        option_labels: field.options.map((option) =>
          isMarkdown ? plainTextOf(option, { forum: true }).trim() : option,
        ),
      };
    }
    return {
      items: await Promise.all(
        forms.map(async (form) => ({ ...form, fields: await Promise.all(form.fields.map(show)) })),
      ),
    };
  },
});
