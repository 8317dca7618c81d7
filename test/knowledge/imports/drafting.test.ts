import { expect, test } from 'vitest';
import { markdown } from '../organizations/team.js';
import { sharedSite, times } from '../../support/index.js';
import { anImporter, section } from './importer.js';

const site = sharedSite();
const REFUNDS = `# Refunds

Refunds reach the card within five days. The billing desk answers questions about late ones.

A refund above two hundred euros needs the signature of a second clerk before it is paid out.
`;
const PARKING = '# Parking\n\nVisitors park behind the warehouse, and leave their keys at the front gate.\n';

async function withDocuments() {
  const importer = await anImporter(site);
  await importer.write('refunds.md', markdown({ title: 'Refunds' }, REFUNDS));
  await importer.write('parking.md', PARKING);
  return {
    ...importer,
    recommend: async (text: string, fields = {}) =>
      (await importer.agent.call('recommend_knowledge', { text, ...fields })).proposals,
  };
}

test('known material becomes nothing or an edit, and only new material a document', async () => {
  const { recommend, contentOf } = await withDocuments();
  const changed = REFUNDS.replace('two hundred', 'three hundred');

  expect(await recommend(REFUNDS)).toEqual([]);
  expect(await recommend('The billing desk answers questions about late ones.')).toEqual([]);
  const [edit] = await recommend(changed);
  expect(edit).toMatchObject({ path: 'refunds.md', base_version: 1 });
  expect(await contentOf(edit)).toBe(markdown({ title: 'Refunds' }, changed));

  const fresh = (
    await times(4, () => recommend('Refunds for gift cards are not offered.', { title: 'Gift cards' }))
  ).flat();
  expect(fresh).toMatchObject([{ path: 'imports/gift-cards.md', base_version: 0, source: 'Gift cards' }]);
});

test('an import is matched only against what its submitter may read, and stays as guarded as it came', async () => {
  const team = await withDocuments();
  const secret = 'The merger with the northern firm closes in the second week of the spring quarter.\n';
  await team.write('merger.md', markdown({ classification: 'restricted' }, secret));
  const { token } = await team.token({ scopes: ['write'], classifications: ['internal', 'restricted'] });
  const cleared = await site.agent('/mcp/knowledge', token);

  expect((await cleared.call('recommend_knowledge', { text: secret })).proposals).toEqual([]);
  expect(await team.recommend(secret)).toMatchObject([{ base_version: 0 }]);

  const guarded = { text: `${REFUNDS}\nThe vault opens at noon.\n`, classification: 'restricted' };
  expect((await cleared.call('recommend_knowledge', guarded)).proposals).toMatchObject([{ base_version: 0 }]);
  for (const tool of ['recommend_knowledge', 'ingest_source'])
    expect((await team.agent.refusal(tool, guarded)).code).toBe('FORBIDDEN');
});

test('a long text is split at its headings, and a later edition edits the part that changed', async () => {
  const team = await anImporter(site);
  const sections = [0, 1, 2].map((index) => `${section(index, 1500)}Owner ${index} is on call.\n\n`);
  const ingest = async (text: string) =>
    (await team.run('ingest_source', { text, title: 'Handbook' })).proposals;

  const first = await ingest(sections.join(''));
  expect(first.map(({ path }) => path)).toEqual(
    ['handbook', 'topic-1', 'topic-2'].map((name) => `imports/handbook/${name}.md`),
  );
  expect((await team.owner.call('notification_list')).items).toHaveLength(1);
  await team.call('proposal_approve', first[1]);
  await team.call('proposal_reject', { ...first[0], note: 'Not this.' });
  expect(await ingest(sections.join(''))).toEqual([]);

  const second = await ingest(
    sections.join('').replace('Owner 1 is on call.\n\n', '').replace('Owner 2', 'Nobody'),
  );
  expect(second).toMatchObject([
    { path: first[1].path, base_version: 1 },
    { path: first[2].path, base_version: 0 },
  ]);
  expect(await team.contentOf(second[0])).not.toContain('on call');
  expect((await team.agent.call('get_review', first[2])).outcome).toBe('stale');
});

test('a correction is placed in the document that it fits', async () => {
  const { run, agent, contentOf } = await withDocuments();
  const correct = async (text: string, path?: string) =>
    (await run('suggest_update', { text, path })).proposals;

  const [placed] = await correct('Refunds reach the card within three days.');
  expect(await contentOf(placed)).toBe(markdown({ title: 'Refunds' }, REFUNDS.replace('five', 'three')));
  expect(await contentOf((await correct('Bicycles go indoors.', 'parking.md'))[0])).toBe(
    `${PARKING}\nBicycles go indoors.\n`,
  );
  expect(await correct('Refunds reach the card within five days.')).toEqual([]);
  expect(await correct('Printers jam in humid weather.')).toMatchObject([
    { base_version: 0, title: 'Printers jam in humid weather' },
  ]);
  expect((await agent.refusal('suggest_update', { text: 'x', path: 'none.md' })).code).toBe('NOT_FOUND');
});

test('ingest_source takes one web address or one text, from a credential that may write', async () => {
  const team = await anImporter(site);
  for (const wrong of [{}, { url: 'not an address' }, { url: site.url, text: 'x' }]) {
    expect((await team.agent.refusal('ingest_source', wrong)).details).toHaveProperty('url');
  }
  const reader = await site.agent('/mcp/knowledge', (await team.token()).token);
  expect((await reader.refusal('ingest_source', { text: 'x' })).code).toBe('FORBIDDEN');
});

test('a source that goes back to an earlier edition, or changes only its front matter, is proposed', async () => {
  const team = await anImporter(site);
  const edition = (workers: number, owner = 'desk') =>
    markdown({ owner }, `# Queue\n\nWhen the queue is long, set the worker to ${workers}\n`);
  for (const text of [edition(30), edition(3), edition(30), edition(30, 'night shift')]) {
    const { proposals } = await team.agent.call('recommend_knowledge', { text });
    expect(proposals).toMatchObject([{ path: 'imports/queue.md' }]);
    await team.call('proposal_approve', proposals[0]);
  }
});

test('a new edition keeps what was corrected here, over several editions and under another name', async () => {
  const team = await anImporter(site);
  const edition = (days: string, euros: string) =>
    REFUNDS.replace('five', days).replace('two hundred', euros);
  const corrected = (text: string) =>
    `${text.replace('billing desk', 'help desk')}\nAsk Finance about cheques.\n`;
  const path = 'imports/refunds.md';
  async function publish(filename: string, text: string) {
    const { proposals } = await team.importFile(filename, text);
    expect(proposals).toMatchObject([{ path }]);
    const { note } = await team.call('proposal_view', proposals[0]);
    await team.call('proposal_approve', proposals[0]);
    return { note, text: (await team.call('document_read', { path })).markdown };
  }
  await team.write(path, corrected((await publish('refunds.md', REFUNDS)).text));

  expect((await team.importFile('refunds.md', REFUNDS)).proposals).toEqual([]);
  for (const [filename, text] of [
    ['refunds.md', edition('six', 'two hundred')],
    ['refunds.md', edition('six', 'ninety')],
    ['refunds-2027.md', edition('ten', 'ninety')],
  ])
    expect(await publish(filename, text)).toEqual({
      note: null,
      text: expect.stringContaining(corrected(text)),
    });
  expect(await publish('refunds.md', edition('ten', 'ninety').replace('billing desk', 'bank'))).toEqual({
    note: expect.stringContaining('1 passage that was corrected'),
    text: expect.stringMatching(/The bank answers[^]+cheques/),
  });
});

test('much alike chapters of one book each become a document', async () => {
  const team = await anImporter(site);
  const chapters = [1, 2, 3].map((number) => `# Pump ${number}\n\n${section(0, 1500)}`);
  const upload = { org: team.org, filename: 'pumps.md' };
  const { job_id } = await team.owner.call('import_upload', upload, chapters.join(''));

  await expect
    .poll(() => team.call('get_import', { job_id }))
    .toMatchObject({
      state: 'done',
      proposals: chapters.map(() => ({ outcome: 'applied', base_version: 0 })),
    });
});
