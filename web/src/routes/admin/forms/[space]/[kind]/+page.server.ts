import { error } from '@sveltejs/kit';
import type { ShownForm } from '$backend/features/forum/forms/index';
import { SentBack } from '$lib/server/bridge';
import { edit, type EditTools } from '$lib/server/changes';
import { loadPage, submit, type PageTools } from '$lib/server/page';
import type { Actions, PageServerLoad, RequestEvent } from './$types';

type Field = Partial<ShownForm['fields'][number]> & Pick<ShownForm['fields'][number], 'type'>;

const saved = { notice: 'site:saved' };

async function formAt(
  { call }: Pick<PageTools, 'call'>,
  { space, kind }: RequestEvent['params'],
): Promise<ShownForm | undefined> {
  const { slug } = await call('space_detail', { slug: space });
  return (await call('form_list', {})).items.find((form) => form.space === slug && form.kind === kind);
}

export const load: PageServerLoad = (event) =>
  loadPage(event, ['forms'], async (tools) => {
    const place = await tools.call('space_detail', { slug: event.params.space });
    const kind = place.kinds.find((offered) => offered === event.params.kind) ?? error(404);
    return { place: { slug: place.slug, name: place.name }, kind, asked: await formAt(tools, event.params) };
  });

/** Saves the fields as they are now, with one change. */
const rearrange = (
  event: RequestEvent,
  change: (fields: ShownForm['fields'], tools: EditTools) => Field[],
): ReturnType<typeof edit<typeof saved>> =>
  edit(event, async (tools) => {
    const { title, tags, fields = [] } = (await formAt(tools, event.params)) ?? {};
    await tools.call('form_save', { ...event.params, title, tags, fields: change(fields, tools) });
    return saved;
  });

function placeOf(fields: Field[], { form, translate }: EditTools): number {
  const place = fields.findIndex(({ id }) => id === form.text('id'));
  if (place < 0) throw new SentBack({ code: 'CONFLICT', status: 409, message: translate('forms:gone') });
  return place;
}

export const actions: Actions = {
  add: (event) =>
    rearrange(event, (fields, { form }) => [
      ...fields,
      {
        type: form.choice<Field['type']>('type'),
        ...form.pick('label', 'description'),
        options: form.text('options').split('\n'),
        required: form.checked('required'),
      },
    ]),
  change: (event) =>
    rearrange(event, (fields, tools) => {
      const place = placeOf(fields, tools);
      return fields.map((field, at) => {
        if (at !== place) return field;
        const { label, description, required } = field;
        const { options, ...changed } = tools.changes({
          label,
          description,
          required,
          options: field.options.join('\n'),
        });
        return { ...field, ...changed, options: options?.split('\n') ?? field.options };
      });
    }),
  raise: (event) =>
    rearrange(event, (fields, tools) => {
      const place = placeOf(fields, tools);
      return fields
        .toSpliced(place, 1)
        .toSpliced(Math.max(0, place - 1), 0, ...fields.slice(place, place + 1));
    }),
  remove: (event) =>
    rearrange(event, (fields, { form }) => fields.filter(({ id }) => id !== form.text('id'))),
  clear: (event) => rearrange(event, () => []),
  yaml: (event) =>
    submit(event, async ({ call, form }) => {
      // An empty text would count as no fields, and delete the form.
      await call('form_save', { ...event.params, yaml: form.text('yaml').trim() ? form.text('yaml') : '{}' });
      return saved;
    }),
};
