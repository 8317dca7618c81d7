import type { Actions } from '@sveltejs/kit';
import type { TriageName } from '$backend/features/forum/posts/triage-fields';
import { triageFields } from '$lib/forum/posts/fields';
import type { Fields } from './fields';
import { submit, type ActionTools } from './page';

/** Only what was changed on the page is sent, so that a colleague's change since then stands. */
export function changed(form: Fields, name: string, empty?: string): string | undefined {
  const [was, now] = [`was_${name}`, name].map((field) => form.text(field).trim() || empty);
  return now === was ? undefined : now;
}

export const changedFields = (form: Fields): Partial<Record<TriageName, string>> =>
  Object.fromEntries(
    triageFields.map(({ name, control }) => [
      name,
      changed(form, name, control === 'checkbox' ? 'false' : 'none'),
    ]),
  );

/** A button in a row names that one alone; the others, all that are ticked. */
const chosen = ({ form }: ActionTools): number[] =>
  form.list(form.optional('only') ? 'only' : 'ids').map(Number);

const accept =
  (force: boolean): Actions[string] =>
  (event) =>
    submit(event, async (tools) => {
      const ids = chosen(tools);
      if (ids.length === 0) return { notice: 'triage:none_chosen' };
      const { results } = await tools.call('triage_suggestion_accept', { ids, force });
      const refused = results.flatMap(({ id, error }) => (error ? { id, message: error.message } : []));
      return { refused, notice: refused.length > 0 ? 'triage:some_refused' : 'triage:accepted' };
    });

export const suggestionActions = {
  accept: accept(false),
  force: accept(true),
  dismiss: (event) =>
    submit(event, async (tools) => {
      const ids = chosen(tools);
      if (ids.length === 0) return { notice: 'triage:none_chosen' };
      await tools.call('triage_suggestion_dismiss', { ids });
      return { notice: 'triage:dismissed' };
    }),
} satisfies Actions;
