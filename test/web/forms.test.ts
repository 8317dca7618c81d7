import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mergeTexts } from '../../backend/features/documents/store/merge-texts.js';
import { sharedSite, unique } from '../support/index.js';

const site = sharedSite();
const send = (person, path, fields) =>
  person.fetch(path, { method: 'POST', body: new URLSearchParams(fields), headers: { accept: 'text/html' } });

test('edits of different lines are both kept, and of one line are both shown', () => {
  const fate = fc.constantFrom('kept', 'mine', 'theirs', 'both');
  const property = fc.property(fc.array(fate, { minLength: 1 }), (fates) => {
    const textOf = (mark) => fates.map((fate, line) => `line ${line}${mark(fate)}`).join('\n');
    const by = (side) => textOf((fate) => (fate === side || fate === 'both' ? ` ${side}` : ''));
    const { text, clashes } = mergeTexts(
      textOf(() => ''),
      by('mine'),
      by('theirs'),
    );
    expect(clashes.length > 0).toBe(fates.includes('both'));
    const shown = [text, ...clashes.map(({ theirs }) => theirs)].join('\n').split('\n');
    for (const line of `${by('mine')}\n${by('theirs')}`.split('\n'))
      if (/mine|theirs/.test(line)) expect(shown).toContain(line);
    if (clashes.length === 0) expect(text).toBe(textOf((fate) => (fate === 'kept' ? '' : ` ${fate}`)));
  });
  fc.assert(property, { seed: 18, numRuns: 300 });
  expect(mergeTexts('a\nb', 'a\nB', 'a\nb\nc')).toEqual({ text: 'a\nB\nc', clashes: [] });
});

test('forms that are saved at the same moment lose no line', async () => {
  const [moderator, name] = [await site.moderator(), unique()];
  const lines = ['one', 'two', 'three', 'four'];
  await moderator.call('milestone_create', { name, description: lines.join('\n') });
  await Promise.all(
    lines.map((line) =>
      send(moderator, `/milestones/${name}?/update`, {
        _long: 'description',
        '_was.description': lines.join('\r\n'),
        description: lines.join('\r\n').replace(line, line.toUpperCase()),
      }),
    ),
  );
  expect((await moderator.call('milestone_detail', { name })).description).toBe('ONE\nTWO\nTHREE\nFOUR');
});

test('a form that is too large gets a page that says what to do', async () => {
  const answer = await send(await site.member(), '/new', { title: 'Long', body: 'x'.repeat(4_000_000) });
  expect([answer.status, answer.headers.get('content-type')]).toEqual([413, 'text/html; charset=utf-8']);
  expect(await answer.text()).toContain('<h1>That is too much to send at once</h1>');
});
