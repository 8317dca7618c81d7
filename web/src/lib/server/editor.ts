import { redirect, type RequestEvent } from '@sveltejs/kit';
import type { EditorOutcome } from '$lib/documents/types';
import { edit, type EditTools } from './changes';
import { submit, typedInto, type ActionTools } from './page';

interface Editing<Params> {
  preview: (tools: ActionTools, params: Params) => Promise<{ html: string; title?: string }>;
  /** Gives the address to go on to. */
  save: (tools: EditTools, params: Params) => Promise<string>;
}

/** The actions behind `Editor`. */
export const editorActions = <Params extends Partial<Record<string, string>>>({
  preview,
  save,
}: Editing<Params>) => ({
  preview: (event: RequestEvent<Params>) =>
    submit(event, async (tools): Promise<EditorOutcome> => ({
      kept: typedInto(tools.form),
      preview: await preview(tools, event.params),
    })),

  save: (event: RequestEvent<Params>) =>
    edit(event, async (tools): Promise<EditorOutcome> => redirect(303, await save(tools, event.params))),
});
