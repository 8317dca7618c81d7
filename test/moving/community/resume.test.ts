import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { spawnStoa, startSite } from '../../support/index.js';
import { saveFiles, stoaImport } from './exports.js';
import { census, completeCensus, importUntil, manyIssues } from './interrupted.js';

test('an import that is killed and run again, twice at once and suspended, ends with each issue and comment once', async () => {
  const site = await startSite();
  const [file] = saveFiles({ 'issues.json': manyIssues(400) }).paths;

  await importUntil(site, file, 100);
  expect((await census(site)).posts).toSatisfy((posts) => posts >= 100 && posts < 400);
  const paused = spawnStoa(['import', 'github', file], site.env);
  onTestFinished(() => void paused.child.kill('SIGKILL'));
  await once(paused.child.stdout, 'data');
  // By now it is in the middle of a transaction, as it is nearly all the time.
  await sleep(60);
  paused.child.kill('SIGSTOP');
  expect((await site.visitor().call('post_list')).items).not.toEqual([]);
  const other = stoaImport(site, 'github', file);
  paused.child.kill('SIGCONT');
  await paused.exited;

  expect([paused.child.exitCode, (await other).code], paused.stderr).toEqual([0, 0]);
  expect(await census(site)).toEqual(completeCensus(400));
});
