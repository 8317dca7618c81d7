import { expect, test } from 'vitest';
import { sharedSite, unique } from '../../support/index.js';
import { saveFiles, stoaImport, threadsTagged } from './exports.js';

const site = sharedSite();

test('a table gives the same posts however a spreadsheet saved it', async () => {
  const savedAs = {
    plain:
      'id,title,body,status,votes,created_at,author,tags\n1,NAME,"a, ""b""\n连接",in_progress,1200,2024-03-25T14:30:00Z,Jo Li,TAG\n',
    european:
      '\uFEFFsep=;\r\nOur board;;\r\n\r\nTitle ;Description;State;Votes;Created;Reporter;Labels\r\n;;;;;;\r\nNAME;"a, ""b""\r\n连接";In Progress;1.200;25.03.2024 14:30;Jo Li;TAG',
    tabs: 'TITLE\tBODY\tSTATUS\tVOTES\tDATE\tAUTHOR\tTAGS\t\rNAME\t"a, ""b""\r连接"\tin-progress\t1,200\t3/25/24 2:30 PM\tJo Li\tTAG\t\r\r',
    chinese:
      '标题,内容,状态,票数,创建时间,作者,标签\nNAME,"a, ""b""\n连接",进行中,1200.0,2024年3月25日 下午2:30,Jo Li,TAG',
    serial:
      'title,body,status,votes,date,author,tags\nNAME,"a, ""b""\n连接",started,1200,45376.6041667,Jo Li,TAG',
  };
  const tag = unique();
  const files = Object.entries(savedAs).map(([name, text]) => [
    `${name}.csv`,
    text.replace('NAME', name + tag).replace(/TAG\b/, tag),
  ]);

  expect(await stoaImport(site, 'csv', ...saveFiles(Object.fromEntries(files)).paths)).toMatchObject({
    code: 0,
    stderr: '',
  });

  const expected = {
    body: 'a, "b"\n连接',
    status: 'in_progress',
    support_count: 1200,
    created_at: '2024-03-25T14:30:00.000Z',
    author: { username: 'Jo-Li.imported' },
  };
  const threads = Object.values(await threadsTagged(site, tag));
  expect(threads).toMatchObject(files.map(() => expected));

  // Their voters have no names, and are other people on each post.
  const [moderator, [first, second, third]] = [await site.moderator(), threads.map(({ id }) => id)];
  const votes = async (post_id) => (await moderator.call('post_detail', { post_id })).support_count;
  await moderator.call('post_merge', { post_id: first, original_id: second });
  await moderator.call('post_merge', { post_id: second, original_id: third });
  expect(await votes(third)).toBe(3600);
  for (const post_id of [second, first]) await moderator.call('post_unmerge', { post_id });
  expect(await Promise.all([first, second, third].map(votes))).toEqual([1200, 1200, 1200]);
});

test('what is wrong or ambiguous is named by its row, and a second run with the option adds only that', async () => {
  const tag = unique();
  const member = await site.member();
  const rows = [
    'id,title,body,date,votes,author,tags,comment on,comment',
    `901,Good ${tag},"Two\nlines, see #902",2024-01-05,,${member.email},${tag},,05/Jan/24 3:00 PM;bob;From Jira`,
    `902,Ambiguous ${tag},A 5" disk,01/02/2024 08:00,,,${tag}`,
    `903,Votes,,,many,,${tag}`,
    `904,,No title,,,,${tag}`,
    `901,Same id,,,,,${tag}`,
    `905,Commas,a,b,c,d,e,f,g,h`,
    `,,A reply,2024-01-06,,cy,,901`,
    `906,"Open quote,,,,,${tag}`,
  ];
  const { paths } = saveFiles({ 'posts.csv': Buffer.from(`\uFEFF${rows.join('\r\n')}\r\n`, 'utf16le') });

  const { stderr } = await stoaImport(site, 'csv', ...paths, '--encoding', 'utf-16', '--assume-public');
  expect(stderr.trim().split('\n')).toEqual(
    [
      /row 3 \(line 4\).*--date-order/,
      /row 4 \(line 5\).*"many"/,
      /row 5 \(line 6\).*title is empty/,
      /row 6 \(line 7\).*id 901/,
      /row 7 \(line 8\).*10 cells/,
      /row 9 \(line 10\).*quote/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
  const { stdout } = await stoaImport(
    site,
    'csv',
    ...paths,
    '--encoding',
    'utf-16',
    '--date-order',
    'dmy',
    '--timezone',
    'Asia/Shanghai',
    '--assume-public',
  );
  expect(stdout).toContain('New posts: 1. New comments: 0. Posts already here: 1.');

  const { [`Good ${tag}`]: good, [`Ambiguous ${tag}`]: later } = await threadsTagged(site, tag);
  expect(later).toMatchObject({ body: 'A 5" disk', created_at: '2024-02-01T00:00:00.000Z' });
  expect(good).toMatchObject({
    body: `Two\nlines, see #${later.id}`,
    comments: [{ body: 'From Jira', created_at: '2024-01-05T15:00:00.000Z' }, { body: 'A reply' }],
  });
  expect(good.author.id).not.toBe(member.id);
  expect(good.author.username).not.toContain('example.com');
});

test('dates are read in the languages and zones that trackers write', async () => {
  const tag = unique();
  const dates = [
    ...[
      '12/十月/23 2:05 下午',
      '12/Okt/23 14:05',
      '12/10月/23 2:05 午後',
      '12/oct./23 2:05 p. m.',
      '12/окт/23 14:05',
    ],
    ...[
      '2023-10-12 07:05:00 PDT',
      '2023-10-12 22:05 GMT+8',
      '2023-10-12 19:35 UTC+5:30',
      '12. Oktober 2023 um 14:05',
    ],
    ...['Thu Oct 12 16:05:00 CEST 2023', 'Thu Oct 12 2023 22:05:00 GMT+0800 (China Standard Time)'],
    ...[
      '2023-10-12T16:05+02:00[Europe/Berlin]',
      '2023-10-12 16:05:00 +0200 CEST',
      '12 de octubre de 2023, 14:05',
    ],
  ];
  const yearless = ['Sept 12', '12. Okt', 'Feb 29', '9月12日', '9/12'];
  const rows = [...dates, 'Sept 12, 2023', '2023-10-12 22:05 CST', ...yearless, 'Sept 31, 2023'].map(
    (date) => `"${date}",${tag},"${date}",${tag}`,
  );
  const { paths } = saveFiles({ 'dates.csv': ['title,body,created,tags', ...rows].join('\n') });

  const { stderr } = await stoaImport(site, 'csv', ...paths);

  expect(stderr.trim().split('\n')).toEqual([
    expect.stringMatching(/CST.*--timezone/),
    ...yearless.map((date) => expect.stringContaining(`"${date}" has no year`)),
    expect.stringContaining('"Sept 31, 2023" is not a date'),
  ]);
  expect(await threadsTagged(site, tag)).toMatchObject({
    ...Object.fromEntries(dates.map((date) => [date, { created_at: '2023-10-12T14:05:00.000Z' }])),
    'Sept 12, 2023': { created_at: '2023-09-12T00:00:00.000Z' },
  });
});

test('Fider’s votes and duplicates, one of several assignees, and Markdown under a tracker’s headings are kept', async () => {
  const [tag, id] = [unique(), 20_000_000 + Math.floor(Math.random() * 1e8)];
  const body = '## Steps\n\n# not a list\n\n**Run** `a_b_c`';
  const { paths } = saveFiles({
    'fider.csv': [
      'number,title,description,created_by,votes_count,status,responded_by,responded_at,response,original_number,tags',
      `${id},Dark mode,Please,Bo,7,started,Fider Team,2023-10-12T14:05:00Z,On its way,,${tag}`,
      `${id + 1},Night mode,Please,Di,0,duplicate,,,,${id},${tag}`,
    ].join('\n'),
    'bugs.csv': `Summary,Issue id,Status,Description,Labels\nCrash,${id + 2},NEW,"${body}",${tag}`,
    'tasks.csv': [
      'title,assignees,public,tags',
      `Two ${tag},"Bo Example, Cy Example",yes,${tag}`,
      `One ${tag},"Example, Di",yes,${tag}`,
      `Secret ${tag},,no,${tag}`,
    ].join('\n'),
  });

  expect((await stoaImport(site, 'csv', ...paths)).stdout).toContain('the first of several is kept');

  const threads = await threadsTagged(site, tag);
  expect(threads).toMatchObject({
    'Dark mode': {
      support_count: 7,
      comments: [{ body: 'On its way', author: { username: 'Fider-Team.imported' } }],
    },
    'Night mode': { duplicate_of: threads['Dark mode'].id },
    Crash: { body, origin: { source: 'bugzilla' } },
    [`Two ${tag}`]: { assignee: { username: 'Bo-Example.imported' } },
    [`One ${tag}`]: { assignee: { username: expect.stringMatching(/^Example-Di/) } },
  });
  expect(threads).not.toHaveProperty(`Secret ${tag}`);
});
