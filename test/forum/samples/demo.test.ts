import { expect, test } from 'vitest';
import { SETUP_CODE, startSite } from '../../support/index.js';

test('--demo fills an empty site once, with accounts that cannot sign in, and the setup code still works', async () => {
  const site = await startSite({ args: ['--demo'] });
  const visitor = site.visitor();
  const { items: posts } = await visitor.call('post_list', { limit: 50 });
  const distinct = (field) => new Set(posts.map((post) => post[field])).size;

  expect([distinct('kind'), distinct('status')]).toEqual([6, 6]);
  expect(posts.filter(({ author }) => !author.username.endsWith('.sample'))).toEqual([]);
  expect(posts.filter(({ last_activity_at }) => new Date(last_activity_at) > new Date())).toEqual([]);
  expect(posts.find(({ status }) => status === 'duplicate').duplicate_of).toBeGreaterThan(0);
  const share = await visitor.call('workflow_share_detail', {
    post_id: posts.find(({ kind }) => kind === 'workflow').id,
  });
  expect(share).toMatchObject({ format: 'n8n', redactions: { length: 3 } });

  const guess = { login: posts[0].author.username, password: 'a long test password' };
  expect(await visitor.refusal('auth_login', guess)).toMatchObject({ status: 401 });
  const admin = await site.member({ setup_code: SETUP_CODE });
  expect(admin).toMatchObject({ role: 'admin' });
  expect(new Set(posts.map(({ space }) => space))).toEqual(new Set(['general', 'driftnote', 'driftboard']));
  expect((await admin.call('post_list', { space: 'beta' })).items).toHaveLength(2);
  expect((await admin.call('group_member_list', { slug: 'beta-testers' })).items).toHaveLength(2);

  await site.stop();
  await site.start(['--demo']);
  expect((await visitor.call('post_list', { limit: 50 })).items).toEqual(posts);
});
