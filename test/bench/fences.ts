// What each `OFFSET 0` gains: every statement that holds one is timed as it is, and without that one.
import { parseArgs } from 'node:util';
import { backgroundContext, callOperation } from '../../dist/backend/core/index.js';
import { sessionActor } from '../../dist/backend/features/people/accounts/index.js';
import { loadConfig } from '../../dist/backend/platform/config/index.js';
import { locateDatabase } from '../../dist/backend/platform/database/locate.js';
import { openApp } from '../../dist/backend/server/app.js';
import { startPostgres } from '../support/postgres.js';
import { OwnSite } from '../support/site.js';
import { seedLargeSite } from './large-site.js';

const { values: options } = parseArgs({ options: { posts: { type: 'string', default: '10000' } } });
const FENCE = 'OFFSET 0';
// PostgreSQL settles on a prepared statement's plan after five runs.
const [WARM_UP, ROUNDS] = [6, 5];

const postgres = process.env.TEST_DATABASE_URL ? undefined : await startPostgres();
const site = await new OwnSite({}).create({ server: postgres?.url ?? process.env.TEST_DATABASE_URL });
try {
  const { member } = await seedLargeSite(site, Number(options.posts));
  await site.sql(`
    INSERT INTO notifications (user_id, kind, cause, post_id, comment_id, classifications, path, mail_due)
    SELECT ${member.id}, 'comment', 'c' || id, post_id, id, '{}', '/', FALSE FROM comments WHERE id % 10 = 0`);
  await site.stoa(['reindex']);
  await site.sql('VACUUM ANALYZE');
  const [{ title, body }] = await site.sql('SELECT title, body FROM posts WHERE id = 7');
  const [{ body: comment }] = await site.sql('SELECT body FROM comments LIMIT 1');
  await site.stop();

  Object.assign(process.env, site.env);
  const config = loadConfig();
  const { app, close } = await openApp(config, await locateDatabase(config, 'share'));
  const caller = backgroundContext(app, await sessionActor(app, member.cookie.split('=')[1]));
  const send = app.db.send.bind(app.db);
  const sent = [];
  app.db.send = (statement, how) => (sent.push(statement), send(statement, how));

  const words = (text: string, count: number) => text.split(' ').slice(0, count).join(' ');
  const calls = [
    ['notification_list', {}],
    ['notification_count', {}],
    ['milestone_list', {}],
    ['post_similar', { title, body }],
    ...[
      words(title, 1),
      words(title, 2),
      words(comment, 2),
      `"${words(comment, 2)}" -zebra`,
      `${title} zebra`,
    ].map((query) => ['post_search', { query }]),
    ...['token', 'how do I make a backup of the database'].map((query) => ['manual_search', { query }]),
  ] as [string, object][];
  for (const [name, args] of calls)
    await callOperation(
      app,
      caller,
      app.operations.find((operation) => operation.name === name),
      args,
    );

  let names = 0;
  async function quickest({ name, values }, text: string) {
    const statement = { text, values, name: name && `fence-${names++}` };
    const times = [];
    for (let round = 0; round < WARM_UP + ROUNDS; round++) {
      const started = performance.now();
      await send(statement);
      times.push(performance.now() - started);
      if (times.at(-1) > 500) return times.at(-1);
    }
    return Math.min(...times.slice(WARM_UP));
  }

  const best = new Map();
  for (const statement of sent.filter(({ text }) => text.includes(FENCE))) {
    const kept = await quickest(statement, statement.text);
    for (const { index } of statement.text.matchAll(new RegExp(FENCE, 'g'))) {
      const [before, after] = [statement.text.slice(0, index), statement.text.slice(index + FENCE.length)];
      const where = (before.slice(-200) + '|' + after.slice(0, 16))
        .replace(/\s+/g, ' ')
        .replace(/\$\d+/g, '$')
        .slice(-170);
      const without = await quickest(statement, before + after);
      if (without / kept > (best.get(where)?.ratio ?? 0))
        best.set(where, { kept, without, ratio: without / kept });
    }
  }
  for (const [where, { kept, without }] of best)
    console.log(`${kept.toFixed(1)} ms with, ${without.toFixed(1)} ms without: ${where}`);
  await close();
} finally {
  await site.remove();
  await postgres?.remove();
}
