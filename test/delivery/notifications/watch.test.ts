import { expect, onTestFinished, test } from 'vitest';
import { aBug, sharedSite, times, unique, type Person } from '../../support/index.js';
import { inboxOf, settled } from './inbox.js';

const site = sharedSite();

async function watch(person: Person, subject: string, name?: string) {
  await person.call('watch_set', { subject, name });
  onTestFinished(() => person.call('watch_set', { subject, name, watching: false }));
}

/** Other tests post here too. */
async function toldOf(person: Person, { id }: { id: number }) {
  await settled(site);
  const { items } = await person.call('notification_list', { limit: 50 });
  return items.filter(({ post_id }) => post_id === id).map(({ kind }) => kind);
}

test('a watcher hears once of each post that has or gains the tag, until they stop', async () => {
  const [[watcher, author], admin] = [await times(2, () => site.member()), await site.admin()];
  const [tag, other, renamed] = [unique('tag'), unique('tag'), unique('tag')];
  await watch(watcher, 'tag', tag.toUpperCase());
  await watch(watcher, 'tag', other);
  await watch(author, 'tag', tag);
  const tagged = await author.call('post_create', aBug({ tags: [tag] }));
  const untagged = await author.call('post_create', aBug());
  await settled(site);
  expect(await inboxOf(watcher)).toEqual(['posted']);

  await admin.call('post_moderate', { post_id: tagged.id, tags: [tag, other] });
  await admin.call('post_moderate', { post_id: untagged.id, tags: [tag] });
  await settled(site);
  await admin.call('tag_rename', { name: tag, new_name: renamed });
  await author.call('post_create', aBug({ tags: [renamed] }));
  await settled(site);
  await watcher.call('watch_set', { subject: 'tag', name: renamed, watching: false });
  await author.call('post_create', aBug({ tags: [renamed] }));
  await settled(site);
  expect([await inboxOf(watcher), await inboxOf(author)]).toEqual([['posted', 'filed', 'posted'], []]);
  expect((await watcher.call('watch_list')).items).toEqual([{ subject: 'tag', name: other }]);
});

test('anyone watches a kind and only staff all, and a confidential post is news once it is public', async () => {
  const [[watcher, author], moderator] = [await times(2, () => site.member()), await site.moderator()];
  expect((await watcher.refusal('watch_set', { subject: 'all' })).code).toBe('FORBIDDEN');
  expect((await watcher.refusal('watch_set', { subject: 'kind', name: 'rumour' })).details).toHaveProperty(
    'name',
  );
  await watch(watcher, 'kind', 'question');
  await watch(moderator, 'all');

  const bug = await author.call('post_create', aBug());
  expect([await toldOf(watcher, bug), await toldOf(moderator, bug)]).toEqual([[], ['posted']]);
  const question = await author.call('post_create', aBug({ kind: 'question', confidential: true }));
  expect([await toldOf(watcher, question), await toldOf(moderator, question)]).toEqual([
    [],
    ['confidential'],
  ]);

  await moderator.call('post_moderate', { post_id: question.id, confidential: false });
  await moderator.call('post_moderate', { post_id: bug.id, kind: 'question' });
  expect([await toldOf(watcher, question), await toldOf(watcher, bug)]).toEqual([['posted'], ['filed']]);
});
