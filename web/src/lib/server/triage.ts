import type { Actions } from '@sveltejs/kit';
import type { TriageName, TriageResults } from '$backend/features/forum/posts/triage-fields';
import { textOf, triageFields } from '$lib/forum/posts/fields';
import type { EditTools } from './changes';
import { submit, type ActionTools } from './page';

/** The triage fields that were changed on the page. An emptied one is set to none. */
export function changedFields(
  { changes }: EditTools,
  post: TriageResults,
): Partial<Record<TriageName, string>> {
  const now = triageFields.map((field): [string, string | boolean] => [
    field.name,
    field.control === 'checkbox' ? post[field.name] === true : textOf(post, field),
  ]);
  const changed = Object.entries(changes(Object.fromEntries(now)));
  return Object.fromEntries(changed.map(([name, value]) => [name, String(value).trim() || 'none']));
}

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
