import { describe, expect, onTestFinished, test } from 'vitest';
import { aBug, sharedSite } from '../../support/index.js';

const site = sharedSite();

async function thread(fields = {}) {
  const [author, moderator] = await Promise.all([site.member(), site.moderator()]);
  const { id: post_id } = await author.call('post_create', aBug(fields));
  const say = async (body, parent_id?) =>
    (await author.call('comment_create', { post_id, body, parent_id })).id;
  const view = (place = {}, person = site.visitor()) => person.call('thread_view', { post_id, ...place });
  return { author, moderator, post_id, say, view };
}

test('a long thread is paged both ways, and any comment can be reached', async () => {
  const { post_id, say, view } = await thread();
  const ids = [];
  for (let count = 0; count < 105; count++) ids.push(await say(`Comment ${count}`, ids[0]));
  const shown = async (place) => {
    const { comments, has_earlier, has_later } = await view(place);
    return [has_earlier, ids.indexOf(comments[0].id), ids.indexOf(comments.at(-1).id), has_later];
  };

  expect(await shown({})).toEqual([false, 0, 49, true]);
  expect(await shown({ after: ids[49] })).toEqual([true, 50, 99, true]);
  expect(await shown({ after: ids[99] })).toEqual([true, 100, 104, false]);
  expect(await shown({ before: ids[50] })).toEqual([false, 0, 49, true]);
  expect(await shown({ last: true })).toEqual([true, 55, 104, false]);
  expect(await shown({ comment: ids[49] })).toEqual([false, 0, 49, true]);
  expect(await shown({ comment: ids[70] })).toEqual([true, 67, 104, false]);

  expect((await view({ last: true })).comments[0].parent).toMatchObject({ id: ids[0], opening: 'Comment 0' });
  const page = await (await site.visitor().fetch(`/posts/${post_id}?comment=${ids[104]}`)).text();
  expect(page).toContain(`id="comment-${ids[104]}"`);
});

test('a hidden comment is neither quoted by its replies nor shown as the answer', async () => {
  const { author, moderator, post_id, say, view } = await thread();
  const comment_id = await say('The private part');
  await say('A reply', comment_id);
  await author.call('post_accept_answer', { post_id, comment_id });
  expect(await view()).toMatchObject({
    answer: { id: comment_id },
    comments: [{}, { parent: { id: comment_id } }],
  });

  await moderator.call('comment_hide', { comment_id });
  expect(JSON.stringify(await view())).not.toContain('private');
  expect((await view({}, author)).comments[0]).toMatchObject({ hidden: true });
});

test('the page of a hidden post answers like that of a missing one', async () => {
  const { moderator, post_id } = await thread({ title: 'The private title' });
  expect((await site.visitor().fetch(`/posts/${post_id}`)).status).toBe(200);
  await moderator.call('post_hide', { post_id });

  const response = await site.visitor().fetch(`/posts/${post_id}`);
  expect(response.status).toBe(404);
  expect(await response.text()).not.toContain('private title');
  for (const name of ['thread_view', 'thread_watch', 'thread_feed'])
    expect(await site.visitor().refusal(name, { post_id })).toEqual(
      await site.visitor().refusal(name, { post_id: 2 ** 30 }),
    );
});

test('links are nofollow until their author has been a member for a while', async () => {
  const { author, view } = await thread({ body: 'See https://example.com' });
  expect((await view()).post.html).toContain('nofollow');
  await site.sql("UPDATE users SET created_at = now() - interval '1 year' WHERE id = $1", [author.id]);
  expect((await view()).post.html).toContain('<a href="https://example.com" rel="noreferrer">');
});

describe('live updates', () => {
  async function listen(post_id) {
    const leave = new AbortController();
    onTestFinished(() => leave.abort());
    const response = await site.visitor().fetch(`/api/v1/posts/${post_id}/live`, { signal: leave.signal });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    return async function next() {
      for (;;) {
        const { done, value } = await reader.read();
        if (done) return 'ended';
        const [, data] = /^data: (.*)$/m.exec(value) ?? [];
        if (data) return JSON.parse(data);
      }
    };
  }

  test('tell of an edit of any comment', async () => {
    const member = await site.member();
    const { id: post_id } = await member.call('post_create', aBug());
    const { id: comment_id } = await member.call('comment_create', { post_id, body: 'Frist.' });
    await member.call('comment_create', { post_id, body: 'Second.' });
    const next = await listen(post_id);
    const before = await next();
    await member.call('comment_update', { comment_id, body: 'First.' });
    expect((await next()).stamp).not.toBe(before.stamp);
  });

  test('carry ids only, never that of a hidden comment, and end when the post is hidden', async () => {
    const { moderator, post_id, say } = await thread();
    const next = await listen(post_id);
    expect(await next()).toEqual({ post_id, last_comment_id: null, stamp: expect.any(String) });

    const comment_id = await say('News');
    expect(await next()).toEqual({ post_id, last_comment_id: comment_id, stamp: expect.any(String) });
    await moderator.call('comment_hide', { comment_id });
    expect(await next()).toEqual({ post_id, last_comment_id: null, stamp: expect.any(String) });

    await moderator.call('post_hide', { post_id });
    await moderator.call('comment_create', { post_id, body: 'For staff' });
    expect(await next()).toBe('ended');
  });
});
