import type { Uploaded } from '$lib/knowledge/orgs/types';
import { isClutter, isMarkdown } from '$lib/knowledge/orgs/file-names';
import { refusalOf } from '$lib/server/bridge';
import { loadPage, submit } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['orgs-documents'], ({ query }) => ({ folder: query.text('folder') }));

export const actions: Actions = {
  default: (event) =>
    submit(event, async ({ call, form }) => {
      const folder = form.text('folder').trim().replace(/\/$/, '');

      // One bad file is named, and the others go in.
      async function upload(file: File): Promise<Uploaded> {
        const path = folder ? `${folder}/${file.name}` : file.name;
        if (!isMarkdown(path)) return { path, outcome: 'skipped' };
        try {
          const input = { ...event.params, ...form.pick('classification'), path };
          const written = await call('document_upload', input, file.stream());
          const kept = written.classification_kept ? written.classification : undefined;
          return { path: written.path, outcome: written.outcome, kept };
        } catch (thrown) {
          const { code, message, details = {} } = refusalOf(thrown, event);
          return {
            path,
            outcome: 'failed',
            message: code === 'VALIDATION_FAILED' ? Object.values(details).join(' ') : message,
          };
        }
      }

      const uploaded: Uploaded[] = [];
      for (const file of form.files('files')) if (!isClutter(file.name)) uploaded.push(await upload(file));
      return { uploaded };
    }),
};
