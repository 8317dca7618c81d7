import { error, redirect } from '@sveltejs/kit';
import type { Result } from '$lib/api';
import { edit } from '$lib/server/changes';
import { loadPage, submit, type PageTools } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

async function groupNamed({ call, translate }: PageTools, slug: string): Promise<Result<'group_update'>> {
  const { items } = await call('group_list', {});
  return (
    items.find((group) => group.slug === slug && !group.built_in) ?? error(404, translate('groups:not_found'))
  );
}

export const load: PageServerLoad = (event) =>
  loadPage(event, ['spaces-admin'], async (tools) => {
    const { call, query } = tools;
    await event.parent();
    return {
      group: await groupNamed(tools, event.params.slug),
      members: await call('group_member_list', { ...event.params, ...query.pick('cursor'), limit: 50 }),
    };
  });

export const actions: Actions = {
  save: (event) =>
    edit(event, async (tools) => {
      const { slug, name, badge, domains = [], claim } = await groupNamed(tools, event.params.slug);
      const saved = await tools.call('group_update', {
        slug,
        ...tools.changes({ new_slug: slug, name, badge, domains, claim }),
      });
      if (saved.slug !== slug) redirect(303, `/admin/groups/${encodeURIComponent(saved.slug)}`);
      return { notice: 'site:saved' };
    }),
  add: (event) =>
    submit(event, async ({ call, form }) => {
      await call('group_member_add', { ...event.params, username: form.text('username') });
      return { notice: 'site:saved' };
    }),
  remove: (event) =>
    submit(event, async ({ call, form }) => {
      await call('group_member_remove', { ...event.params, username: form.text('username') });
      return { notice: 'site:saved' };
    }),
  delete: (event) =>
    submit(event, async ({ call }) => {
      await call('group_delete', event.params);
      redirect(303, '/admin/groups');
    }),
};
