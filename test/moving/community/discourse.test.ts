import { afterAll, expect, test } from 'vitest';
import { aPrivateSpace } from '../../forum/spaces/support.js';
import { ownSite, spawnStoa, unique, type Person } from '../../support/index.js';
import { startMailServer } from '../../support/mail.js';
import { KEY, startDiscourse } from './discourse-api.js';
import { aForum, ANN, aTopic, CY } from './discourse-forum.js';
import { saveFiles, stoaImport, threadsTagged } from './exports.js';

const mail = await startMailServer();
afterAll(mail.stop);
// Its own, as the shared site has one space.
const site = ownSite({ env: { ...mail.env, STOA_OUTBOUND_ALLOWED_NETWORKS: '127.0.0.1/32' } });

const env = { LANG: 'en', DISCOURSE_API_KEY: KEY, DISCOURSE_API_USERNAME: 'system' };
const spacesOf = async (person: Person) =>
  Object.fromEntries((await person.call('space_list')).items.map((space) => [space.slug, space]));
async function leadsTo(person: Person, path: string) {
  const { headers, status } = await person.fetch(path);
  return headers.get('location') ?? status;
}
const postAt = async (person: Person, topic: number) =>
  person.call('post_detail', { post_id: Number(/\d+/.exec(String(await leadsTo(person, `/t/${topic}`)))) });

test('a whole forum comes through a kill and a rate limit, and a member claims their account and their private post', async () => {
  const forum = aForum();
  const [api, admin, visitor] = [await startDiscourse(forum), await site.admin(), site.visitor()];
  const { insider: namesake } = await aPrivateSpace(admin);
  await admin.call('group_create', { slug: 'testers', name: 'Our own testers' });
  await admin.call('group_member_add', { slug: 'testers', username: namesake.username });
  const bob = await site.member({ email: 'BOB@old.example' });
  const args = ['import', 'discourse', '--site', api.url];
  const count = async (rows: string) => (await site.sql(`SELECT count(*)::int FROM ${rows}`))[0].count;

  const ids = forum.topics.map(({ id }) => id).sort((a, b) => a - b);
  const troubles = new Map<string, 'limit' | 'silence'>([
    [`/t/${ids[3]}.json`, 'limit'],
    [`/t/${ids[25]}.json`, 'silence'],
  ]);
  api.troubleAt = (path) => [troubles.get(path), troubles.delete(path)][0];
  const run = spawnStoa(args, { ...site.env, ...env });
  await expect
    .poll(() => troubles.size === 0 || run.child.exitCode !== null, { timeout: 100_000 })
    .toBe(true);
  run.child.kill('SIGKILL');
  await run.exited;
  expect(run.stderr + run.stdout).toContain('Waiting 1 s');
  expect(await count('posts')).toBe(20);

  const { code, stdout, stderr } = await site.stoa(args, env);
  expect([code, stderr, api.breaches]).toEqual([0, '', []]);
  expect(api.asked.filter((path) => path === `/t/${ids[0]}.json`)).toHaveLength(1);
  expect(stdout).toContain('Private messages left out: 1.');
  expect(stdout).toContain('restricted them: 2 ');
  const shown = forum.topics.filter(({ visible, from }) => visible && !from);
  const replies = shown.flatMap(({ posts }) => posts.slice(1)).filter(({ post_type }) => post_type === 1);
  // A very long text continues in further comments.
  const whole = "comments JOIN imported_comments ON comment_id = id WHERE key ~ '^[0-9]+$'";
  expect([await count('posts'), await count(whole)]).toEqual([shown.length, replies.length]);
  expect(
    mail.caught.flatMap(({ to }) => to).filter((to) => to.endsWith('@old.example') && to !== bob.email),
  ).toEqual([]);

  const spaces = await spacesOf(admin);
  expect(spaces).toMatchObject({
    meta: { readers: ['everyone'], writers: ['members'], tracking: false },
    beta: { readers: ['staff', 'testers-2'], colour: 'blue', description: 'Before it ships' },
    bugs: { parent: 'beta', readers: ['testers-2'], tracking: true },
    crashes: { parent: 'beta', name: 'Bugs / Crashes', writers: ['staff'], repliers: ['testers-2'] },
    lounge: { readers: ['niveau_3'] },
    news: { readers: ['everyone'], writers: ['staff'], repliers: ['members', 'staff'] },
    office: { readers: ['staff'] },
    'category-10': { readers: ['staff'] },
  });
  expect((await postAt(visitor, 5004)).space).toBe('general');
  expect(await postAt(bob, 5002)).toMatchObject({ space: 'crashes', author: { username: bob.username } });
  expect(
    await site.sql(
      "SELECT username FROM users WHERE username ~ '^(dee|eve|fay)\\.' AND (unclaimed_email IS NULL OR suspended_at IS NOT NULL) ORDER BY 1",
    ),
  ).toEqual([{ username: 'dee.discourse' }, { username: 'fay.discourse' }]);

  const closed = [
    '/c/beta/20',
    '/c/beta/bugs/21/l/top',
    '/c/beta',
    '/t/5001',
    '/u/cy',
    '/u/cy/summary',
    '/u/cy.discourse',
  ];
  for (const path of [...closed, '/c/nothing/99', '/u/nobody'])
    expect([path, await leadsTo(visitor, path), await leadsTo(namesake, path)]).toEqual([path, 404, 404]);
  const open = {
    '/c/meta/2': '/s/meta',
    '/c/general/26': '/s/general',
    '/latest': '/',
    '/tag/faq': '/?tag=faq',
    '/u/bob/activity': `/u/${bob.username}`,
  };
  for (const [path, target] of Object.entries(open)) expect(await leadsTo(visitor, path)).toBe(target);

  const ann = site.visitor();
  await ann.call('password_forgot', { login: 'ann@old.example' });
  const token = new URL((await mail.next('ann@old.example')).links[0]).searchParams.get('token');
  await ann.call('password_reset', { token, password: 'a long new password', username: 'annie' });
  expect((await ann.call('me')).role).toBe('member');
  expect(Object.keys(await spacesOf(ann))).toEqual(expect.arrayContaining(['beta', 'bugs', 'crashes']));
  expect([
    await leadsTo(ann, '/c/beta/bugs/21'),
    await leadsTo(ann, '/c/office/25'),
    await leadsTo(ann, '/u/cy'),
  ]).toEqual(['/s/bugs', 404, '/u/cy.discourse']);
  const { id: post_id, author, comment_count } = await postAt(ann, 5001);
  expect([author, comment_count]).toMatchObject([{ username: 'annie', name: 'Ann Sample' }, 1]);
  expect((await ann.fetch(author.avatar_url)).headers.get('content-type')).toBe('image/webp');
  expect((await ann.call('post_update', { post_id, body: 'It is fixed.' })).body).toBe('It is fixed.');
  if (process.env.WHOLE_FORUM) return;

  // Meanwhile, at the old forum and here.
  const [hello, gone] = [await postAt(visitor, 5004), await postAt(visitor, 5006)];
  forum.topics = forum.topics.filter(({ id }) => id !== 5006);
  forum.topics.find(({ id }) => id === 5004).posts.splice(1, 1);
  forum.groups[3].members = [ANN, CY];
  Object.assign(forum.categories[0], {
    read_restricted: true,
    group_permissions: [{ group_id: 41, group_name: 'testers', permission_type: 1 }],
  });
  await admin.call('space_delete', { slug: 'office', move_to: 'category-10' });
  await ann.call('account_delete', { current_password: 'a long new password' });

  expect((await site.stoa(args, env)).stdout).toContain('New posts: 0. New comments: 0.');
  expect((await visitor.refusal('post_detail', { post_id: gone.id })).status).toBe(404);
  expect(
    (await visitor.call('comment_list', { post_id: hello.id })).items.map(({ body }) => body).filter(Boolean),
  ).toEqual(['Stays']);
  expect((await spacesOf(admin)).office).toBeUndefined();
  expect([await leadsTo(visitor, '/c/meta/2'), await leadsTo(bob, '/c/beta/20')]).toEqual([404, 404]);
  expect(await count("users WHERE unclaimed_email = 'ann@old.example'")).toBe(0);
}, 240_000);

test('a wrong key, a redirect and a forum behind a sign-in each stop the import, and say why', async () => {
  const api = await startDiscourse({ ...aForum(), login_required: true });
  api.troubleAt = (path) => (path === '/site.json' && api.asked.length < 4 ? 'moved' : undefined);
  const stderr = async (key = KEY) =>
    (await site.stoa(['import', 'discourse', '--site', api.url], { ...env, DISCOURSE_API_KEY: key })).stderr;
  expect(await stderr('mistyped')).toContain('refuses DISCOURSE_API_KEY');
  expect(await stderr()).toContain(`redirects to ${api.filesUrl}`);
  expect(await stderr()).toContain('--publish-private');
  expect(api.breaches).toEqual([]);
});

test('what came without its categories is mended by importing it again, and an old file opens nothing', async () => {
  const [url, admin] = [`https://${unique()}.example`, await site.admin()];
  const saved = (id: number, category_id?: number, fields = {}) => {
    const { posts, ...topic } = aTopic(id, 0, `Saved ${id}`);
    return { ...topic, category_id, post_stream: { posts }, ...fields };
  };
  const run = (files) => stoaImport(site, 'discourse', saveFiles(files).folder, '--url', url);
  const categories = (read_restricted: boolean) => ({
    categories: [
      { id: 1, name: 'Guides' },
      { id: 2, name: 'Partners', read_restricted },
    ],
  });
  // As a release without spaces left them: all in general, and the restricted one hidden.
  await run({ '1.json': saved(7001), '2.json': saved(7002), '3.json': saved(7003) });
  await run({ '2.json': saved(7002, undefined, { visible: false }) });

  const files = { '1.json': saved(7001, 1), '2.json': saved(7002, 2), '3.json': saved(7003, 77) };
  const { stdout } = await run({ ...files, 'site.json': categories(true) });
  expect(stdout).toContain('moved to their space: 3.');
  await run({ ...files, '2.json': saved(7002, 1), 'site.json': categories(false) });
  const posts = await Promise.all([7001, 7002, 7003].map((id) => postAt(admin, id)));
  expect(posts.map(({ space }) => space)).toEqual(['guides', 'partners', 'category-77']);
  expect(await site.sql('SELECT FROM posts WHERE id = $1 AND hidden_at IS NULL', [posts[1].id])).toHaveLength(
    1,
  );
  expect(
    Object.keys(await spacesOf(site.visitor())).filter((slug) => /guides|partners|77/.test(slug)),
  ).toEqual(['guides']);
});

test('--space takes the posts and milestones of any import, and a later run without it publishes nothing', async () => {
  const admin = await site.admin();
  const [{ space, insider }, tag] = [await aPrivateSpace(admin), unique()];
  const table = `id,title,tags,milestone,status,duplicate_of\n1,Slow start,${tag},${tag},open,\n2,Starts slowly,${tag},,duplicate,1\n`;
  const { paths } = saveFiles({ 'plans.csv': table });

  expect((await stoaImport(site, 'csv', ...paths, '--space', 'mistyped')).stderr).toContain(
    'no space mistyped',
  );
  expect((await stoaImport(site, 'csv', ...paths, '--space', space)).stdout).toContain(
    'merged into their originals: 1',
  );
  await stoaImport(site, 'csv', ...paths);

  expect((await insider.call('post_list', { tag })).items).toContainEqual(
    expect.objectContaining({ title: 'Slow start', space }),
  );
  expect(await threadsTagged(site, tag)).toEqual({});
  expect(JSON.stringify(await site.visitor().call('milestone_list'))).not.toContain(tag);
  expect(JSON.stringify(await insider.call('milestone_list'))).toContain(tag);
});

test('topics come with their replies, solution and further pages, and without what was not public', async () => {
  const tag = unique();
  const url = `https://${tag}.example`;
  const post = (post_number, fields) => ({
    post_number,
    post_type: 1,
    username: 'Ann',
    created_at: `2022-01-0${post_number}T10:00:00.000Z`,
    ...fields,
  });
  const topic = (id, title, posts, fields = {}) => ({
    id,
    title,
    tags: [{ name: tag }],
    post_stream: { posts },
    ...fields,
  });
  const cooked =
    '<p>See <a href="/t/2fa-setup/12/3">this</a> <img class="emoji" alt=":smile:" src="/e.png"> <img src="/uploads/a.png" alt="a"></p>' +
    '<script>alert(1)</script><pre><code class="lang-sh">echo #12</code></pre>';
  const { folder } = saveFiles({
    '11-page-2.json': topic(8011, 'How to sign in?', [post(5, { raw: 'Thanks', reply_to_post_number: 2 })]),
    '11.json': topic(8011, 'How to sign in?', [
      post(1, { cooked, actions_summary: [{ id: 2, count: 3 }] }),
      post(2, { raw: 'Read **#12**', cooked: '<p>unused</p>', username: 'carl', accepted_answer: true }),
      post(3, { raw: 'Staff only', post_type: 4 }),
      post(4, { raw: 'Spam', hidden: true }),
    ]),
    '12.JSON': topic(12, 'Two factors', [post(1, { raw: 'Please' })], {
      vote_count: 6,
      closed: true,
      category_id: 2,
    }),
    '13.json': topic(13, 'Private', [post(1, { raw: 'Hello' })], { archetype: 'private_message' }),
    '15.json': topic(15, 'Staff', [post(1, { raw: 'Salaries' })], { category_id: 4 }),
    '15-page-2.json': topic(15, 'Staff', [post(2, { raw: 'More' })], { category_id: 4 }),
    '16.json': topic(16, 'Unknown', [post(1, { raw: 'Plans' })], { category_id: 9 }),
    '16-page-2.json': topic(16, 'Unknown', [post(2, { raw: 'More' })], { category_id: 9 }),
    '17.json': topic(17, 'Only an id', [post(1, { raw: 'Plans' })], { category_id: 5 }),
    'categories.json': {
      category_list: {
        categories: [
          { id: 1, name: 'Product', subcategory_ids: [2, 5], subcategory_list: [{ id: 2, name: 'Sign-in' }] },
          { id: 3, name: 'Staff', read_restricted: true, subcategory_ids: [4] },
        ],
      },
    },
    '14.json': '<html>Not found</html>',
    'notes.txt': 'Not a topic',
  });

  const { stdout, stderr } = await stoaImport(site, 'discourse', folder, '--url', `${url}/`);

  expect(stderr.trim().split('\n')).toEqual([
    expect.stringContaining('14.json, record 1 (line 1): Expected a JSON object'),
  ]);
  const { 'How to sign in?': question, 'Two factors': idea, ...others } = await threadsTagged(site, tag);
  expect(others).toEqual({});
  expect(stdout).toContain('restricted them: 3 ');
  expect(idea).toMatchObject({
    kind: 'feature',
    support_count: 6,
    locked: true,
    space: 'sign-in',
    tags: [tag],
  });
  expect((await spacesOf(site.visitor()))['sign-in']).toMatchObject({ parent: 'product', tracking: true });
  const { headers } = await site.visitor().fetch('/t/how-to-sign-in/8011/2', { redirect: 'manual' });
  expect(headers.get('location')).toMatch(
    new RegExp(`^/posts/${question.id}\\b.*${question.accepted_comment_id}$`),
  );
  expect(question).toMatchObject({
    body: `See [this](/posts/${idea.id}) :smile: ![a](${url}/uploads/a.png)\n\n\`\`\`sh\necho #12\n\`\`\``,
    kind: 'question',
    status: 'resolved',
    like_count: 3,
    accepted_answer: { body: `Read **#${idea.id}**`, author: { username: 'carl.discourse' } },
    comments: [
      { created_at: '2022-01-02T10:00:00.000Z' },
      { body: 'Thanks', parent_id: question.accepted_comment_id },
    ],
  });

  expect(stdout).toMatch(/16.*category 9.*only staff/);
  await stoaImport(site, 'discourse', folder, '--url', url, '--assume-public');
  const all = await threadsTagged(site, tag);
  expect(Object.keys(all).sort()).toEqual(['How to sign in?', 'Only an id', 'Two factors', 'Unknown']);
  expect(all.Unknown.comments).toMatchObject([{ body: 'More' }]);
});
