import { inChosenLanguage } from '$lib/server/manual-reader';
import { loadPage } from '$lib/server/page';
import type { PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['docs'], (tools) =>
    inChosenLanguage(tools, (language) =>
      tools.call('doc_overview', { ...tools.query.pick('manual', 'release'), language }),
    ),
  );
