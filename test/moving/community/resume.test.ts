import { expect, test } from 'vitest';
import { startSite } from '../../support/index.js';
import { saveFiles, stoaImport } from './exports.js';
import { census, completeCensus, importUntil, manyIssues } from './interrupted.js';

test('an import that is killed and run again, even twice at once, ends with each issue and comment once', async () => {
  const site = await startSite();
  const [file] = saveFiles({ 'issues.json': manyIssues(400) }).paths;

  await importUntil(site, file, 100);
  expect((await census(site)).posts).toSatisfy((posts) => posts >= 100 && posts < 400);
  const reruns = await Promise.all([stoaImport(site, 'github', file), stoaImport(site, 'github', file)]);

  expect(reruns.map(({ code }) => code)).toEqual([0, 0]);
  expect(await census(site)).toEqual(completeCensus(400));
});
