import { expect, test } from 'vitest';
import { aTeam, markdown } from '../../knowledge/organizations/team.js';
import { sharedSite } from '../../support/index.js';

const site = sharedSite();

test('restoring an old version never lowers a classification', async () => {
  const team = await aTeam(site);
  await team.write('a.md', markdown({ classification: 'internal' }, 'First.'));
  const current = markdown({ classification: 'restricted' }, 'Second.');
  await team.write('a.md', current);
  const editor = `/orgs/${team.org}/edit/a.md`;

  const page = await (await team.owner.fetch(`${editor}?from=1`)).text();
  const content = /<textarea[^>]*>\n?([^<]*)/.exec(page)?.[1];
  await team.owner.fetch(`${editor}?/save`, {
    method: 'POST',
    body: new URLSearchParams({ content, '_was.content': current, _long: 'content' }),
  });

  expect(await team.call('document_read', { path: 'a.md' })).toMatchObject({
    version: 3,
    classification: 'restricted',
    markdown: expect.stringContaining('First.'),
  });
});
