import { redirect } from '@sveltejs/kit';
import { loadPage, submit } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['importing'], async ({ call, query }) => ({
    jobs: await call('import_list', { ...event.params, ...query.pick('cursor') }),
  }));

export const actions: Actions = {
  file: (event) =>
    submit(event, async ({ call, form }) => {
      const [file] = form.files('filename');
      const choices = {
        filename: file?.name,
        publish: form.checked('publish'),
        ...form.pick('classification'),
      };
      const { job_id } = await call('import_upload', { ...event.params, ...choices }, file?.stream());
      redirect(303, `${event.url.pathname}/${job_id}`);
    }),
  url: (event) =>
    submit(event, async ({ call, form }) => {
      const { job_id } = await call('ingest_source', {
        ...event.params,
        ...form.pick('url', 'classification'),
      });
      redirect(303, `${event.url.pathname}/${job_id}`);
    }),
};
