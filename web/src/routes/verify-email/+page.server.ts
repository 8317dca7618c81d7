import { redirect } from '@sveltejs/kit';
import { loadPage, localPath, submit } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

// Opening the link changes nothing, because mail scanners open links too. Without a token, this is where a
// new member learns that a mail is on its way.
export const load: PageServerLoad = (event) =>
  loadPage(event, ['sign-in'], async ({ call, query }) => {
    const token = query.optional('token');
    const next = localPath(query.optional('next'));
    const account = token ? undefined : await call('account_detail', {});
    if (account && !account.awaits_verification) redirect(303, next);
    const link = token ? await call('account_link_check', { purpose: 'verify', token }) : undefined;
    return { token, next, refusal: link?.refusal, email: account?.email };
  });

export const actions: Actions = {
  default: (event) => submit(event, ({ call, form }) => call('email_verify', form.pick('token'))),
};
