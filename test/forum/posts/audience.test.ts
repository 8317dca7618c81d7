// Every way by which a post reaches somebody, against the rule as this file states it.
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { settled } from '../../delivery/notifications/inbox.js';
import { startReceiver } from '../../delivery/webhooks/receiver.js';
import { aBug, ownSite, times, unique, type Person } from '../../support/index.js';
import { startMailServer } from '../../support/mail.js';

const mail = await startMailServer();
afterAll(() => mail.stop());
const site = ownSite({
  env: {
    ...mail.env,
    STOA_NOTIFICATIONS_MAIL_DELAY_SECONDS: '0',
    STOA_OUTBOUND_ALLOWED_NETWORKS: '127.0.0.0/8',
  },
});

type User = { person: Person; staff: boolean };
type Reader = { name: string; door: Person; user?: User; token?: boolean };
type Post = { id: number; author: User; confidential: boolean; hidden: boolean; deleted: boolean };
type Comment = { id: number; post: Post; words: string; hidden: boolean; told: User[] };

const isInsider = ({ user, token }: Partial<Reader>, post: Post) =>
  user === post.author || (user?.staff === true && !token);
const mayRead = (reader: Partial<Reader>, post: Post) =>
  !post.deleted && (isInsider(reader, post) || !(post.hidden || post.confidential));
/** What is hidden is sent to nobody. A webhook is told what a visitor would be. */
const mayBeTold = (reader: Partial<Reader>, post: Post) => !post.hidden && mayRead(reader, post);

const [USERS, POSTS, ROUNDS] = [3, 6, 3];
const each = <T>(count: number, one: fc.Arbitrary<T>) =>
  fc.array(one, { minLength: count, maxLength: count });
const CHANGES = [
  'hidden',
  'hidden',
  'confidential',
  'confidential',
  'comment',
  'deleted',
  'nothing',
] as const;
const stories = fc.record({
  filed: each(POSTS, fc.record({ author: fc.nat(USERS - 1), confidential: fc.boolean() })),
  rounds: each(
    ROUNDS,
    fc.record({ changes: each(POSTS, fc.constantFrom(...CHANGES)), newRole: fc.nat(USERS - 1) }),
  ),
});

const idsOf = (items: { id: number }[]) => items.map(({ id }) => id).sort((a, b) => a - b);

test('lists, search, the inbox, mail and webhooks agree with the rule', async () => {
  const [admin, receiver] = [await site.admin(), await startReceiver()];
  await admin.call('webhook_create', { url: receiver.url, events: ['comment.created'] });
  const users: User[] = await times(USERS, async () => ({ person: await site.member(), staff: false }));
  const readers: Reader[] = [{ name: 'visitor', door: site.visitor() }];
  for (const [index, user] of users.entries())
    readers.push(
      { name: `browser ${index}`, door: user.person, user },
      { name: `token ${index}`, door: site.script(await user.person.token()), user, token: true },
    );
  const met = new Set<string>();

  async function change(post: Post, what: (typeof CHANGES)[number], comments: Comment[]) {
    const [post_id, comment] = [post.id, comments.findLast((each) => each.post === post && !each.hidden)];
    if (post.deleted || what === 'nothing') return;
    if (what === 'comment') {
      if (comment) await admin.call('comment_hide', { comment_id: comment.id, reason: 'Off topic' });
      return comment && (comment.hidden = true);
    }
    post[what] = !post[what];
    if (what === 'deleted') await admin.call('post_delete', { post_id });
    else if (what === 'hidden')
      await admin.call(post.hidden ? 'post_hide' : 'post_restore', { post_id, reason: 'Off topic' });
    else await admin.call('post_moderate', { post_id, confidential: post.confidential });
  }

  /** A comment that mentions everybody, which is mailed and sent to the webhook if the rule allows it. */
  async function commentOn(post: Post, inComments: string): Promise<Comment> {
    const words = unique();
    const body = `${words} ${inComments} ${users.map(({ person }) => `@${person.username}`).join(' ')}`;
    const { id } = await admin.call('comment_create', { post_id: post.id, body });
    return { id, post, words, hidden: false, told: users.filter((user) => mayBeTold({ user }, post)) };
  }

  function checkSent({ id, post, words, told }: Comment) {
    const isPublic = mayBeTold({}, post);
    const letters = users.map(({ person }) =>
      mail.to(person.email).find(({ text }) => new RegExp(`#comment-${id}\\b`).test(text)),
    );
    expect({
      mail: letters.map((letter) => letter && { quotes: letter.text.includes(words) }),
      webhook: receiver.requests.some(({ body }) => body.includes(words)),
    }).toEqual({
      mail: users.map((user) => (told.includes(user) ? { quotes: isPublic } : undefined)),
      webhook: isPublic,
    });
  }

  async function checkRead(
    reader: Reader,
    posts: Post[],
    comments: Comment[],
    tag: string,
    inComments: string,
  ) {
    const { door, user, token, name } = reader;
    const found = async (operation: string, args: object) =>
      (await door.call(operation, { limit: 50, ...args })).items;
    const readable = posts.filter((post) => mayRead(reader, post));
    const isShown = ({ hidden }: Comment) => !hidden || (user?.staff && !token);
    const notices = user ? await found('notification_list', {}) : [];
    expect({
      name,
      list: idsOf(await found('post_list', { tag })),
      search: idsOf(await found('post_search', { query: tag })),
      searchOfComments: idsOf(await found('post_search', { query: inComments })),
      inbox: idsOf(comments.filter(({ id }) => notices.some(({ comment_id }) => comment_id === id))),
    }).toEqual({
      name,
      list: idsOf(readable),
      search: idsOf(readable),
      searchOfComments: idsOf(readable.filter((post) => comments.some((c) => c.post === post && isShown(c)))),
      inbox: idsOf(comments.filter((c) => c.told.includes(user) && !c.hidden && mayBeTold(reader, c.post))),
    });
    for (const post of posts.filter(({ deleted }) => !deleted))
      met.add(String([post.hidden, post.confidential, post.author === user, !!user?.staff, !!token]));
  }

  const property = fc.asyncProperty(stories, async ({ filed, rounds }) => {
    const [tag, inComments] = [unique(), unique()];
    const comments: Comment[] = [];
    const posts: Post[] = await Promise.all(
      filed.map(async ({ confidential, author: index }) => {
        const author = users[index];
        const { id } = await author.person.call(
          'post_create',
          aBug({ body: tag, tags: [tag], confidential }),
        );
        return { id, author, confidential, hidden: false, deleted: false };
      }),
    );
    for (const { changes, newRole } of rounds) {
      const written = await Promise.all(
        posts.filter(({ deleted }) => !deleted).map((post) => commentOn(post, inComments)),
      );
      for (const job of ['notify', 'mail-notifications', 'deliver-webhook']) await settled(site, job);
      written.forEach(checkSent);
      comments.push(...written);

      const user = users[newRole];
      user.staff = !user.staff;
      await admin.call('member_set_role', {
        user_id: user.person.id,
        role: user.staff ? 'moderator' : 'member',
      });
      await Promise.all(posts.map((post, index) => change(post, changes[index], comments)));
      await Promise.all(readers.map((reader) => checkRead(reader, posts, comments, tag, inComments)));
    }
  });
  await fc.assert(property, { seed: 19, numRuns: 4, unbiased: true, endOnFailure: true });
  // Hidden or not, confidential or not, to its author or another, staff or not, by browser or token.
  expect(met.size).toBe(2 ** 5);
});
