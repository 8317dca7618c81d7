import { credentialActions } from '$lib/server/org-actions';
import { loadPage, submit } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['orgs-access', 'connect'], async ({ call, query, url }) => {
    const listOf = (kind: string) =>
      call('organization_token_list', { ...event.params, kind, cursor: query.optional(kind) });
    return {
      organization_tokens: await listOf('organization'),
      keys: await listOf('connection'),
      clients: await listOf('oauth'),
      endpoints: { knowledge: url('/mcp/knowledge'), kb: url('/mcp/kb') },
    };
  });

export const actions = {
  ...credentialActions,
  create: (event) =>
    submit(event, async ({ call, form }) => ({
      issued: await call('organization_token_create', {
        ...event.params,
        ...form.pick('name', 'days', 'service'),
        scopes: form.list('scopes'),
        classifications: form.list('classifications'),
      }),
    })),
} satisfies Actions;
