import sharp from 'sharp';
import { expect, test } from 'vitest';
import { aBug, sharedSite, unique, type Person } from '../../support/index.js';

const site = sharedSite();

const aPhoto = () =>
  sharp({ create: { width: 900, height: 600, channels: 3, background: 'teal' } })
    .withExif({ IFD0: { Make: 'Sample camera' } })
    .jpeg()
    .toBuffer();
const nameOf = async (person: Person) => (await person.call('account_detail')).name;

async function pictureOf(person: Person) {
  await person.call('avatar_upload', {}, await aPhoto());
  return (await person.call('account_detail')).avatar_url;
}

test('an author has a name and a picture of the site’s own making', async () => {
  const member = await site.member();
  const { id: post_id, author } = await member.call('post_create', aBug());
  expect(author).toMatchObject({ name: null, avatar_url: null });

  await member.call('account_update', { name: '  Mary \u202e\n O’Neill\u200b ' });
  const avatar_url = await pictureOf(member);
  const agent = await member.agent();
  expect((await agent.call('post_detail', { post_id })).author).toMatchObject({
    name: 'Mary O’Neill',
    avatar_url,
  });

  const response = await fetch(avatar_url, { headers: { accept: 'image/webp' } });
  const picture = await sharp(await response.arrayBuffer()).metadata();
  expect([picture.format, picture.width, picture.height, picture.exif]).toEqual([
    'webp',
    192,
    192,
    undefined,
  ]);

  expect((await member.refusal('avatar_upload', {}, '<svg onload="alert(1)"/>')).message).toContain(
    'Choose a PNG',
  );
  expect((await fetch(avatar_url)).status).toBe(200);
  await pictureOf(member);
  expect((await fetch(avatar_url)).status).toBe(404);
  const { id: key } = await member.call('attachment_upload', { filename: 'a.jpg' }, await aPhoto());
  expect((await member.refusal('avatar_download', { key })).status).toBe(404);
});

test('a name cannot pass for staff, and real names are not mistaken for titles', async () => {
  const [member, moderator] = [await site.member(), await site.moderator()];
  const word = unique();
  await moderator.call('account_update', { name: `Olivia Poe ${word}` });
  const refused = async (name: string) => !(await member.send('account_update', { name })).ok;

  const lookAlikes = [
    ...[
      'Admin',
      'Аdmіn',
      'ADMIN',
      'ᴀᴅᴍɪɴ',
      '𝐒𝐭𝐚𝐟𝐟',
      'ᏚᎢᎪᖴᖴ',
      'Ⓜⓞⓓ',
      'm0derat0r',
      'Adrnin',
      'A d m i n',
      'Ad\u200dmin',
    ],
    ...['Ädmin', 'admin42', 'siteadmin', 'Bob (Staff)', 'BobTheMod', 'Bob | Support', 'Модератор', 'Bob ✓'],
    ...['管理员小王', '管 理 員', '官方客服', '小王admin', 'Stoa', 'St0a Team', 'stoastaff', '...'],
    ...[
      `Olivia Poe ${word}`,
      `0LIVIA РОЕ ${word}.`,
      `Ｏlívia-Poe ${word}`,
      moderator.username.replace('e', 'е'),
    ],
  ];
  for (const name of lookAlikes) expect(await refused(name), name).toBe(true);
  const real = [
    'Ahmad Minhas',
    'Staffan Modig',
    'Jo Stafford',
    'Narendra Modi',
    'Olivia',
    '王芳',
    'Иван Петров',
    'علی\u200cرضا',
    'Zoë 🌱',
    '김민수',
    'Nguyễn Văn An',
  ];
  for (const name of real) expect([await refused(name), await nameOf(member)]).toEqual([false, name]);
});

test('a name goes when a change of role or of a staff name makes it pass for staff', async () => {
  const [admin, early, promoted] = [await site.admin(), await site.member(), await site.member()];
  const name = `Dana ${unique()}`;
  for (const person of [early, promoted]) await person.call('account_update', { name });
  await admin.call('member_set_role', { user_id: promoted.id, role: 'moderator' });
  expect([await nameOf(early), await nameOf(promoted)]).toEqual([null, name]);

  await promoted.call('account_update', { name: 'Dana, Moderator' });
  await admin.call('member_set_role', { user_id: promoted.id, role: 'member' });
  expect(await nameOf(promoted)).toBeNull();
});

test('a sweep hides a name and a picture, staff erase them, and they end with the account', async () => {
  const [member, moderator] = [await site.member(), await site.moderator()];
  await member.call('post_create', aBug());
  await member.call('account_update', { name: 'Cheap pills' });
  const avatar_url = await pictureOf(member);
  const shown = async () => [
    (await site.visitor().call('profile_view', { username: member.username })).name,
    (await fetch(avatar_url)).status,
  ];
  expect(await shown()).toEqual(['Cheap pills', 200]);
  await moderator.call('sweep_create', { user_id: member.id });
  expect(await shown()).toEqual([null, 404]);
  await moderator.call('member_clear_profile', { user_id: member.id });
  expect(await member.call('account_detail')).toMatchObject({ name: null, avatar_url: null });

  const leaver = await site.member();
  const last = await pictureOf(leaver);
  await leaver.call('account_delete', { current_password: leaver.password });
  expect((await fetch(last)).status).toBe(404);
});
