import { credentialActions } from '$lib/server/org-actions';
import { loadPage, submit } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['orgs-access', 'connect'], async ({ call, query, url }) => {
    const { org, slug } = event.params;
    return {
      endpoint: url('/mcp/collection'),
      connections: await call('organization_token_list', { org, collection: slug, ...query.pick('cursor') }),
    };
  });

export const actions = {
  ...credentialActions,
  create: (event) =>
    submit(event, async ({ call, form }) => ({
      issued: await call('connection_key_create', {
        ...event.params,
        ...form.pick('name', 'days'),
        classifications: form.list('classifications'),
      }),
    })),
} satisfies Actions;
