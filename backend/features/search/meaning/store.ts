// The vectors are a copy that needs pgvector. So no migration makes their tables, and, in a schema of their own,
// no backup holds them: one restores on any server, and the site embeds its texts again.
import { sql, type Database, type Sql } from '../../../platform/database/index.js';
import { messageOf } from '../../../platform/operator-error.js';
import type { Space } from './space.js';

const MOST_DIMENSIONS = 4000;

export async function requirePgvector(db: Database): Promise<void> {
  const advice = 'Search by meaning needs the PostgreSQL extension pgvector, 0.8 or later';
  await db.query('CREATE EXTENSION IF NOT EXISTS vector').catch((error: unknown) => {
    throw new Error(
      `${advice}. Install it on the server, and run CREATE EXTENSION vector in this database as a superuser. (${messageOf(error)})`,
    );
  });
  const { version } = await db.one<{ version: string }>(
    sql`SELECT extversion AS version FROM pg_extension WHERE extname = 'vector'`,
  );
  // Hosts add to the number, as in 0.8.0.google-3.
  if (/^0\.[0-7](?!\d)/.test(version))
    throw new Error(
      `${advice}, and this database has ${version}. Upgrade it, and run ALTER EXTENSION vector UPDATE.`,
    );
}

export async function readSpace(db: Database): Promise<Space | undefined> {
  const exists = await db.first(sql`SELECT WHERE to_regclass('stoa_meaning.space') IS NOT NULL`);
  if (!exists) return undefined;
  return (await db.first<{ space: Space }>(sql`SELECT space FROM stoa_meaning.space`))?.space;
}

/** Makes the site start over, with whatever model then answers. The tables stay, as it may be reading them. */
export async function forgetSpace(db: Database): Promise<void> {
  if (await readSpace(db)) await db.run(sql`DELETE FROM stoa_meaning.space`);
}

/**
 * Starts over with every text waiting, unless another process has just done so with a space that `serves`.
 * Gives the space that is then stored.
 */
export function replaceSpace(
  outer: Database,
  space: Space,
  serves: (stored: Space) => boolean,
): Promise<Space> {
  const size = space.fingerprint.length;
  if (size > MOST_DIMENSIONS)
    throw new Error(`The model's vectors have ${size} numbers; pgvector indexes ${MOST_DIMENSIONS}.`);
  return outer.transaction(async (db) => {
    await db.run(sql`SELECT pg_advisory_xact_lock(hashtext('stoa meaning'))`);
    const stored = await readSpace(db);
    if (stored && serves(stored)) return stored;
    // These come first, as the foreign keys then hold up writers until the commit.
    await db.run(
      sql`UPDATE search_texts SET awaits_meaning = TRUE 
        WHERE NOT awaits_meaning AND (sketch IS NOT NULL OR entry_id IN (SELECT id FROM search_entries WHERE may_settle))`,
    );
    await db.run(sql`UPDATE search_documents SET awaits_meaning = TRUE WHERE NOT awaits_meaning`);
    await db.query(`
      DROP SCHEMA IF EXISTS stoa_meaning CASCADE;
      CREATE SCHEMA stoa_meaning;
      CREATE TABLE stoa_meaning.space (id uuid PRIMARY KEY, space json NOT NULL, holder text, held_until timestamptz(3));
      CREATE TABLE stoa_meaning.posts (
        entry_id int PRIMARY KEY REFERENCES search_entries ON DELETE CASCADE,
        post_id int NOT NULL UNIQUE,
        vector halfvec(${size}) NOT NULL
      );
      CREATE INDEX ON stoa_meaning.posts USING hnsw (vector halfvec_ip_ops);
      CREATE TABLE stoa_meaning.replies (
        entry_id int PRIMARY KEY REFERENCES search_entries ON DELETE CASCADE,
        post_id int NOT NULL,
        vector halfvec(${size}) NOT NULL
      );
      CREATE INDEX ON stoa_meaning.replies USING hnsw (vector halfvec_ip_ops);
      CREATE TABLE stoa_meaning.passages (
        entry_id int REFERENCES search_documents ON DELETE CASCADE,
        start int,
        vector halfvec(${size}) NOT NULL,
        PRIMARY KEY (entry_id, start)
      )`);
    await db.run(
      sql`INSERT INTO stoa_meaning.space (id, space) VALUES (${space.id}, ${JSON.stringify(space)})`,
    );
    return space;
  });
}

export const isStored = (spaceId: string): Sql =>
  sql`EXISTS (SELECT FROM stoa_meaning.space WHERE id = ${spaceId})`;

/** One process at a time embeds, so that no text is paid for twice. */
export async function takeTurn(db: Database, spaceId: string, holder: string): Promise<boolean> {
  const taken = await db.run(sql`
    UPDATE stoa_meaning.space SET holder = ${holder}, held_until = now() + interval '20 seconds'
    WHERE id = ${spaceId} AND (holder = ${holder} OR (held_until > now()) IS NOT TRUE)`);
  return taken > 0;
}
