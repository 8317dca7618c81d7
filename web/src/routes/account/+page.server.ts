import { redirect } from '@sveltejs/kit';
import { edit } from '$lib/server/changes';
import { loadPage, submit } from '$lib/server/page';
import { spacesFor } from '$lib/server/spaces';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['connect'], async ({ call, choices, query, url }) => ({
    scopes: choices('token_create', 'scope'),
    modes: choices('token_create', 'mode'),
    spaces: await spacesFor(call),
    endpoint: url('/mcp'),
    providers: (await call('identity_list', {})).providers.filter(({ has_picture }) => has_picture),
    revoked: (await call('undo_revoked_list', {})).items,
    clients: await call('oauth_client_list', { cursor: query.optional('clients') }),
    tokens: await call('token_list', { cursor: query.optional('cursor') }),
  }));

export const actions: Actions = {
  profile: (event) =>
    edit(event, async ({ call, changes }) => {
      const { name, locale, bio } = await call('account_detail', {});
      await call('account_update', changes({ name, locale, bio }));
      return { notice: 'site:saved' };
    }),
  picture: (event) =>
    submit(event, async ({ call, form }) => {
      await call('avatar_upload', {}, form.files('file')[0]?.stream());
      return { notice: 'site:saved' };
    }),
  takePicture: (event) =>
    submit(event, async ({ call, form }) => {
      await call('avatar_take', form.pick('provider'));
      return { notice: 'site:saved' };
    }),
  removePicture: (event) =>
    submit(event, async ({ call }) => {
      await call('avatar_remove', {});
      return { notice: 'site:saved' };
    }),
  create: (event) =>
    submit(event, async ({ call, form }) => ({
      issued: await call('token_create', {
        ...form.pick('name', 'scope', 'days'),
        spaces: form.commaList('spaces'),
        ...(form.text('scope') === 'triage' && form.pick('mode')),
      }),
    })),
  rotate: (event) =>
    submit(event, async ({ call, form }) => ({ issued: await call('token_rotate', form.pick('id')) })),
  disconnect: (event) =>
    submit(event, async ({ call, form }) => {
      await call('oauth_client_revoke', form.pick('id'));
      if (form.checked('undo')) redirect(303, `/undo/${form.number('id')}`);
      return { notice: 'account:revoked' };
    }),
  revoke: (event) =>
    submit(event, async ({ call, form }) => {
      await call('token_revoke', form.pick('id'));
      if (form.checked('undo')) redirect(303, `/undo/${form.number('id')}`);
      return { notice: 'account:revoked' };
    }),
};
