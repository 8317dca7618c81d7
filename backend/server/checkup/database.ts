import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isOnShow } from '../../features/forum/posts/index.js';
import { proxyFaults } from '../../features/site/settings/index.js';
import type { Config } from '../../platform/config/index.js';
import {
  knownMigrations,
  refuseNewerMigrations,
  sharesSessions,
  sql,
  type Database,
} from '../../platform/database/index.js';
import { translate } from '../../platform/i18n.js';
import type { Finding } from './finding.js';

const OLDEST_POSTGRES = 15;

export const hasDatabase = ({ database, server }: Config): boolean =>
  database.url !== '' || existsSync(join(server.data, 'database'));

async function checkServer(db: Database): Promise<Finding> {
  const { version, encoding, synced } = await db.one<{
    version: string;
    encoding: string;
    synced: boolean;
  }>(sql`
    SELECT current_setting('server_version') AS version, current_setting('server_encoding') AS encoding,
      current_setting('fsync') = 'on' AND current_setting('synchronous_commit') <> 'off' AS synced`);
  if (parseInt(version) < OLDEST_POSTGRES)
    return ['fail', 'database', `PostgreSQL ${version} is older than ${OLDEST_POSTGRES}.`];
  if (encoding !== 'UTF8')
    return ['fail', 'database', `Its encoding is ${encoding}. Create it with ENCODING 'UTF8'.`];
  if (!synced) return ['warn', 'database', 'fsync or synchronous_commit is off, so a crash can lose writes.'];
  return ['ok', 'database', `PostgreSQL ${version}, syncing each commit`];
}

async function pendingMigrations(db: Database): Promise<number> {
  const { begun } = await db.one<{ begun: boolean }>(
    sql`SELECT to_regclass('migrations') IS NOT NULL AS begun`,
  );
  const done = begun ? await db.rows<{ name: string }>(sql`SELECT name FROM migrations`) : [];
  refuseNewerMigrations(
    db,
    done.map(({ name }) => name),
  );
  return knownMigrations(db).length - done.length;
}

async function checkJobs(db: Database): Promise<Finding> {
  const { failed, late } = await db.one<{ failed: number; late: number }>(sql`
    SELECT count(*) FILTER (WHERE state = 'failed') AS failed,
      count(*) FILTER (WHERE state < 'active' AND start_after < now() - interval '10 minutes') AS late
    FROM pgboss.job`);
  return [
    failed + late > 0 ? 'warn' : 'ok',
    'jobs',
    `${failed} failed for good, ${late} waiting over ten minutes`,
  ];
}

async function checkCounts(db: Database): Promise<Finding> {
  const { wrong } = await db.one<{ wrong: number }>(sql`
    SELECT (
      SELECT count(*) FROM posts p
      LEFT JOIN (
        SELECT post_id, count(*) FILTER (WHERE reaction = 'support') AS support,
          count(*) FILTER (WHERE reaction = 'like') AS likes, count(*) FILTER (WHERE reaction = 'star') AS stars
        FROM post_reactions GROUP BY post_id
      ) r ON r.post_id = p.id
      LEFT JOIN (
        SELECT post_id, count(*) AS shown FROM comments c WHERE ${isOnShow('c')} AND deleted_at IS NULL GROUP BY post_id
      ) c ON c.post_id = p.id
      WHERE (p.support_count, p.like_count, p.star_count, p.comment_count)
        <> (coalesce(support, 0), coalesce(likes, 0), coalesce(stars, 0), coalesce(shown, 0))
    ) + (
      SELECT count(*) FROM comments c
      LEFT JOIN (SELECT comment_id, count(*) AS likes FROM comment_likes GROUP BY comment_id) l ON l.comment_id = c.id
      WHERE c.like_count <> coalesce(likes, 0)
    ) AS wrong`);
  return wrong === 0
    ? ['ok', 'counts', 'every count equals its rows']
    : ['fail', 'counts', `Posts and comments with a count that differs from its rows: ${wrong}`];
}

const POOLED: Finding = [
  'fail',
  'database',
  'A pooler shares its sessions between connections, so requests will fail. In PgBouncer, set pool_mode = session.',
];

export async function checkDatabase(db: Database, config: Config): Promise<Finding[]> {
  const server = config.database.url && (await sharesSessions(db)) ? POOLED : await checkServer(db);
  const pending = await pendingMigrations(db);
  if (pending > 0) return [server, ['warn', 'migrations', `${pending} will run at the next start.`]];
  const proxy = (await proxyFaults({ db, config })).map((fault): Finding => [
    'warn',
    'proxy',
    translate('en', `admin:proxy.${fault}`),
  ]);
  return [server, ['ok', 'migrations', 'up to date'], await checkJobs(db), await checkCounts(db), ...proxy];
}

export async function administratorAddress(db: Database): Promise<string | undefined> {
  const first = await db.first<{ email: string }>(sql`
    SELECT email FROM users WHERE role = 'admin' AND email IS NOT NULL ORDER BY id LIMIT 1`);
  return first?.email;
}
