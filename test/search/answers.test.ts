import { beforeAll, describe, expect, test } from 'vitest';
import { aTeam } from '../knowledge/organizations/team.js';
import { sharedSite, unique, type Person } from '../support/index.js';

const site = sharedSite();
let admin: Person, asker: Person, helper: Person;
beforeAll(
  async () => void ([admin, asker, helper] = await Promise.all([site.admin(), site.member(), site.member()])),
);

const ask = (query: string, more = {}, person = site.visitor()) =>
  person.call('post_search', { query, answers: true, ...more });
const anError = () => `error: undefined symbol ${unique()} in ${unique()}`;

async function write(body: string, slug = unique(), locale = 'en') {
  await admin.call('doc_upsert', { slug, locale, title: 'Sample troubles', body });
  return slug;
}

async function aThread(error: string, replies: [Person, string][], more = {}) {
  const { id: post_id } = await asker.call('post_create', {
    kind: 'bug',
    title: `Fails ${unique()}`,
    body: error,
    ...more,
  });
  const ids = [];
  for (const [person, body] of replies) ids.push((await person.call('comment_create', { post_id, body })).id);
  return { post_id, ids };
}

describe('from the manual', () => {
  test('an error gets its own section with the solution under it, and a plain search names that heading', async () => {
    const [other, error] = [anError(), anError()];
    const section = `## Linking\n\n\`\`\`\n${error}\n\`\`\`\n\n### Solution\n\nPass \`-lquokka\` before Running it.`;
    const slug = await write(`## Loading\n\n${other}\n\nRestart it.\n\n${section}\n\n## Running\n\nNothing.`);
    const place = { slug, heading: 'linking', url: `${site.origin}/docs/${slug}#linking` };

    const reply = await (await asker.agent()).call('post_search', { query: error, answers: true });
    expect(reply.answered).toBe(true);
    expect(reply.answers[0]).toEqual({
      ...place,
      source: 'manual',
      title: 'Sample troubles',
      text: section,
      locale: 'en',
      outdated: false,
    });
    const [page] = (await asker.call('post_search', { query: error })).docs;
    expect(page).toMatchObject({ ...place, snippet: expect.stringContaining(error) });
    expect(page.snippet).toBe(`Linking ${error} Solution Pass -lquokka before Running it.`);
  });

  test('rows of a long table come with its head, steps stay together, and the result stays small', async () => {
    const [word, step] = [unique(), unique()];
    const head = '| Code | Meaning |\n|---|---|';
    const rows = Array.from(
      { length: 300 },
      (_, n) => `| ${n === 200 ? word : `"E${n}"`} | The ${step} has "fault" ${n} |`,
    );
    const steps = Array.from(
      { length: 40 },
      (_, n) => `${n + 1}. Turn the ${step}x dial on by one notch, and wait until it clicks.`,
    );
    await write(
      `## Codes\n\n${head}\n${rows.join('\n')}\n\n## Setting up\n\nDo this:\n\n${steps.join('\n')}`,
    );

    const [{ text }] = (await ask(word)).answers;
    expect(text.startsWith(`${head}\n`) && text.includes(rows[200]) && !text.includes(rows[0])).toBe(true);
    expect((await ask(`${step}x`)).answers[0].text).toBe(`## Setting up\n\nDo this:\n\n${steps.join('\n')}`);
    const reply = await ask(step);
    expect(reply.answers.length).toBeGreaterThan(1);
    expect(reply.answers.map((answer) => answer.text).join('').length).toBeLessThanOrEqual(6000);
    expect(JSON.stringify(reply).length).toBeLessThan(10_000);
  });

  test('a Chinese question gets the translation, marked once its source has changed, and a removed page nothing', async () => {
    const word = unique();
    const slug = await write(`## Feeding\n\nFeed the ${word} leaves.`);
    await write(`## 喂食\n\n每天给 ${word} 喂桉树叶。`, slug, 'zh');
    await admin.call('doc_upsert', {
      slug,
      locale: 'en',
      title: 'Sample troubles',
      body: `Feed the ${word} bark.`,
    });
    const question = `怎么给 ${word} 喂桉树叶？`;
    const { answers } = await ask(question);
    expect(answers.filter((answer) => answer.slug === slug)).toMatchObject([
      { locale: 'zh', outdated: true, heading: '喂食' },
    ]);
    await admin.call('doc_remove', { slug });
    expect(JSON.stringify(await ask(question))).not.toContain(word);
  });

  test('a question that only shares ordinary words is not answered', async () => {
    const word = unique();
    await write(`## Export\n\nExport a ${word} from the menu.`);
    expect((await ask(`How do I export a ${word}?`)).answered).toBe(true);
    expect((await ask(`How do I export a ${unique()} to ${unique()}?`)).answered).toBe(false);
    expect(await ask('???')).toMatchObject({ answered: false, answers: [] });
  });

  test('a log of the largest size is cut to its error', async () => {
    const error = `${anError()} for "-lssl"`;
    const slug = await write(`${error}\n\nInstall the library.`);
    const noise = Array.from(
      { length: 70 },
      (_, n) => `2026-01-02 10:00:00 INFO compiling ${unique()} of /home/me/src/${n}/a.c`,
    );
    const log = [...noise, `\u001b[31m${error}\u001b[0m`, ...noise].join('\n').slice(0, 10_000);
    const agent = await asker.agent();
    expect(await agent.call('post_search', { query: log, answers: true })).toMatchObject({
      answered: true,
      docs: { 0: { slug } },
    });
    expect((await agent.refusal('post_search', { query: 'x'.repeat(10_001), answers: true })).code).toBe(
      'VALIDATION_FAILED',
    );
  });

  test('a knowledge base gives the passage too, and none of it reaches the forum', async () => {
    const [team, error] = [await aTeam(site), anError()];
    await team.write('a.md', `# Notes\n\nOther things.\n\n## Linking\n\n${error}\n\nRebuild.\n`);
    const { items } = await team.call('knowledge_search', { q: error });
    expect(items).toMatchObject([
      {
        heading: 'linking',
        text: `## Linking\n\n${error}\n\nRebuild.`,
        url: expect.stringMatching(/#linking$/),
      },
    ]);
    expect(JSON.stringify(await ask(error, {}, admin))).not.toContain(error);
  });
});

describe('from a thread', () => {
  test('the accepted answer is given for a symptom in a comment, and for a duplicate', async () => {
    const [error, again] = [anError(), anError()];
    const { post_id, ids } = await aThread('It fails.', [
      [helper, `Same here: ${error}`],
      [admin, 'You need to reinstall.'],
      [helper, 'Blue cable, left socket.'],
    ]);
    await asker.call('post_accept_answer', { post_id, comment_id: ids[2] });
    const duplicate = await aThread(again, []);
    await admin.call('post_merge', { post_id: duplicate.post_id, original_id: post_id });

    for (const query of [error, again]) {
      const { answered, answers } = await ask(query);
      expect(answered).toBe(true);
      expect(answers[0]).toMatchObject({
        source: 'post',
        text: 'Blue cable, left socket.',
        post_id,
        comment_id: ids[2],
        accepted: true,
        role: 'member',
        via_agent: false,
        url: expect.stringContaining(`#comment-${ids[2]}`),
      });
    }
  });

  test('else what the asker thanks for or staff link to, else the best reply', async () => {
    const [thanked, linked, plain] = [anError(), anError(), anError()];
    await aThread(thanked, [
      [admin, 'Try restarting.'],
      [asker, 'It still fails.'],
      [helper, 'Delete the cache folder.'],
      [asker, 'Thanks, that worked!'],
    ]);
    expect((await ask(thanked)).answers[0]).toMatchObject({
      text: 'Delete the cache folder.',
      accepted: false,
    });

    const { post_id, ids } = await aThread(linked, [
      [helper, 'The green switch.'],
      [helper, 'You need to reinstall.'],
    ]);
    await admin.call('comment_create', {
      post_id,
      body: `See ${site.origin}/posts/${post_id}#comment-${ids[0]}`,
    });
    expect((await ask(linked)).answers[0].text).toBe('The green switch.');

    await aThread(plain, [
      [admin, 'Which version is this?'],
      [helper, '升级到 2.0 即可。'],
      [helper, `Me too: ${plain}`],
    ]);
    expect((await ask(plain)).answers[0].text).toBe('升级到 2.0 即可。');
  });

  test('an open report is a known problem, an open question is no answer, and filters apply', async () => {
    const [reported, asked] = [anError(), anError()];
    const { post_id } = await aThread(reported, [[helper, '+1']]);
    await aThread(asked, [], { kind: 'question' });
    const known = await ask(reported);
    expect([known.answered, known.answers[0]]).toMatchObject([
      true,
      { post_id, comment_id: null, known_problem: true, status: 'open' },
    ]);
    expect((await ask(reported, { kind: 'feature' })).answered).toBe(false);
    expect(await ask(asked)).toMatchObject({ answered: false, total: 1 });
  });

  test('nothing comes from a confidential post or a hidden comment', async () => {
    const [secret, error, fix] = [anError(), anError(), `You need to ${unique()}.`];
    await aThread(secret, [[admin, fix]], { confidential: true });
    expect((await ask(secret, {}, asker)).answers[0].text).toBe(fix);
    const stranger = await ask(secret, {}, helper);
    expect([stranger.answered, JSON.stringify(stranger).includes(fix)]).toEqual([false, false]);

    const { ids } = await aThread(error, [[helper, fix]]);
    expect((await ask(error)).answers[0].text).toBe(fix);
    await admin.call('comment_hide', { comment_id: ids[0], reason: 'Spam' });
    for (const person of [site.visitor(), admin])
      expect(JSON.stringify(await ask(error, {}, person))).not.toContain(fix);
  });
});
