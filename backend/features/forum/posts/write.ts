// The only statements that write a post or a comment. Callers use `changePost` and `changeComment`.
import { isDeepStrictEqual } from 'node:util';
import type { Context, Rereading } from '../../../core/index.js';
import { prepared, raw, sql, type Sql } from '../../../platform/database/index.js';
import { digestOf, MARKDOWN_VERSION } from '../../../platform/markdown/index.js';
import {
  Activity,
  recordActivity,
  type ActivityType,
  type Cause,
  type Change,
  type Value,
} from '../../site/activity/index.js';
import { visibilityOf, type Visibility, type Writing } from './writing.js';

/** A row, with the two fields that several of its columns make up. */
export type State<Row extends Writing> = Row & { visibility: Visibility; deleted: boolean };

export const stateOf = <Row extends Writing>(row: Row): State<Row> => ({
  ...row,
  visibility: visibilityOf(row),
  deleted: row.deleted_at !== null,
});

export interface Field<T = unknown> {
  initial: T;
  /** A change makes a new version, and the one before is kept as a revision. */
  versioned?: boolean;
  /** Bookkeeping: it is recorded and undone, and never shown. */
  internal?: boolean;
}
export type Fields<Row> = { [Name in keyof Row]?: Field<Row[Name]> };

export interface Table {
  noun: 'post' | 'comment';
  fields: Record<string, Field>;
}

export interface Origin {
  cause?: Cause;
  reason?: string;
  undo_id?: number;
  /** Corrects the text in place, as an importer does its links: no version is made, and it is no news. */
  amend?: boolean;
}

/** For an importer: when it happened at the source, and who did it there. */
export interface Past {
  at?: Date;
  actor_id?: number | null;
}

type Values = Record<string, unknown>;
type Stored = Writing & { id: number; post_id?: number };

const placeOf = ({ id, post_id }: Pick<Stored, 'id' | 'post_id'>): Pick<Change, 'post_id' | 'comment_id'> =>
  post_id ? { post_id, comment_id: id } : { post_id: id, comment_id: null };

const recordsOf = ({ noun }: Table, rows: object[]): Sql =>
  sql`json_populate_recordset(NULL::${raw(`${noun}s`)}, ${JSON.stringify(rows)})`;

function columnsOf({ visibility, deleted, ...values }: Values, at: Date, hiddenAt?: Date | null): Values {
  if (deleted) Object.assign(values, digestOf(''));
  else if (typeof values.body === 'string') Object.assign(values, digestOf(values.body));
  if (visibility) {
    values.hidden_at = visibility === 'shown' ? null : (hiddenAt ?? at);
    values.held = visibility === 'held';
  }
  return deleted ? { ...values, deleted_at: at, held: false } : values;
}

/** What `createPosts` and `createComments` take beside fields. An importer may have drawn the id already. */
export type NewWriting = Partial<Pick<Stored, 'id' | 'author_id' | 'via_agent' | 'created_at'>>;

/** Any number cost the same few statements. Returns their ids, in order. */
export async function insertWritings(
  tx: Context,
  table: Table,
  given: { writing: NewWriting & Values; columns: Values }[],
  { cause }: Origin,
): Promise<number[]> {
  const { noun, fields } = table;
  const { user, bearer } = tx.actor;
  const missing = given.filter(({ writing }) => !writing.id).length;
  const drawn = missing
    ? await tx.db.rows<{ id: number }>(
        prepared(
          sql`SELECT nextval('${raw(noun)}s_id_seq')::int AS id FROM generate_series(1, (SELECT ${missing}::int)) ORDER BY 1 DESC`,
        ),
      )
    : [];
  const made = given.map(({ writing, columns }) => {
    const { author_id = user?.id ?? null, via_agent = bearer !== null, created_at = new Date() } = writing;
    const values = Object.entries(fields).map(
      ([name, { initial }]) => [name, (name === 'via_agent' ? via_agent : writing[name]) ?? initial] as const,
    );
    const row = {
      ...columnsOf(Object.fromEntries(values), created_at),
      ...columns,
      id: writing.id ?? drawn.pop()?.id ?? 0,
      credential_id: bearer?.id ?? null,
      author_id,
      created_at,
    };
    const told = values.filter(
      ([name, value]) => name !== 'body' && !isDeepStrictEqual(value, fields[name]?.initial),
    );
    return { row, via_agent, body: writing.body, start: Object.fromEntries(told) };
  });
  if (!made[0]) return [];

  const names = raw(Object.keys(made[0].row).join(', '));
  const rows = made.map(({ row }) => row);
  await tx.db.runAhead(
    prepared(sql`INSERT INTO ${raw(noun)}s (${names}) SELECT ${names} FROM ${recordsOf(table, rows)}`),
  );
  await recordActivity(
    tx,
    made.map(({ row, via_agent, body, start }) => ({
      ...placeOf(row),
      type: `${noun}.created`,
      version: 1,
      new_value: start,
      body: typeof body === 'string' ? body : undefined,
      author_id: row.author_id,
      actor_id: row.author_id,
      via_agent,
      created_at: row.created_at,
      cause,
    })),
  );
  return rows.map(({ id }) => id);
}

export interface Edit {
  /** As it is now, and locked. */
  row: State<Stored>;
  wanted: Past & Values;
  /** Other columns that go with a change of these fields. */
  alongside?: (changed: string[], at: Date) => Values;
}

interface Difference {
  row: Stored;
  columns: Values;
  changes: Parameters<typeof recordActivity>[1];
}

function differenceOf(
  { actor }: Context,
  { noun, fields }: Table,
  { row, wanted: asked, alongside }: Edit,
  { amend, ...origin }: Origin,
): Difference[] {
  const wanted = { ...asked };
  const before = (name: string): Value => Reflect.get(row, name) as Value;
  const changed = Object.keys(fields)
    .filter((name) => wanted[name] !== undefined && !isDeepStrictEqual(wanted[name], before(name)))
    .filter((name) => !row.deleted || !(fields[name]?.versioned || name === 'deleted'));
  if (changed.length === 0) return [];

  const { at = new Date(), actor_id = actor.user?.id ?? null } = wanted;
  const revised = !amend && changed.some((name) => fields[name]?.versioned);
  const version = row.version + Number(revised);
  const byAuthor = actor_id === row.author_id;
  // Once the author's agent has written in it, a text stays marked as the agent's.
  if (revised && byAuthor && actor.bearer && !row.via_agent) {
    wanted.via_agent = true;
    changed.push('via_agent');
  }
  const columns = {
    ...columnsOf(Object.fromEntries(changed.map((name) => [name, wanted[name]])), at, row.hidden_at),
    ...alongside?.(changed, at),
  };
  if (revised) columns.version = version;
  const reworded = changed.includes('body') || changed.includes('title');
  if (revised && (reworded || byAuthor)) Object.assign(columns, { edited_at: at, editor_id: actor_id });

  const changes = changed.map((name) => ({
    ...placeOf(row),
    ...origin,
    type: `${noun}.${name}` as ActivityType,
    version: revised && fields[name]?.versioned ? version : null,
    old_value: name === 'body' ? { version: row.version } : before(name),
    new_value: name === 'body' ? { version } : (wanted[name] as Value),
    author_id: row.author_id,
    actor_id,
    created_at: at,
  }));
  return [{ row, columns, changes }];
}

async function keepRevisions({ db }: Context, { noun, fields }: Table, ids: number[]): Promise<void> {
  if (ids.length === 0) return;
  const names = raw(
    Object.keys(fields)
      .filter((name) => fields[name]?.versioned)
      .join(', '),
  );
  await db.run(sql`
    INSERT INTO ${raw(noun)}_revisions (${raw(noun)}_id, version, ${names}, created_at)
    SELECT id, version, ${names}, coalesce(edited_at, created_at) FROM ${raw(noun)}s WHERE id = ANY(${ids})`);
}

/** Writes the fields that differ, with one row of activity for each. What is deleted stays empty. */
export async function updateWritings(
  tx: Context,
  table: Table,
  edits: Edit[],
  origin: Origin,
): Promise<Change[]> {
  const differences = edits.flatMap((edit) => differenceOf(tx, table, edit, origin));
  if (differences.length === 0) return [];
  await keepRevisions(
    tx,
    table,
    differences.flatMap(({ row, columns }) => (columns.version ? row.id : [])),
  );

  const names = [...new Set(differences.flatMap(({ columns }) => Object.keys(columns)))];
  const rows = differences.map(({ row, columns }) => ({
    ...Object.fromEntries(['id', ...names].map((name): [string, unknown] => [name, Reflect.get(row, name)])),
    ...columns,
  }));
  await tx.db.run(sql`
    UPDATE ${raw(table.noun)}s w SET ${raw(names.map((name) => `${name} = r.${name}`).join(', '))}
    FROM ${recordsOf(table, rows)} r WHERE w.id = r.id AND w.id = ANY(${differences.map(({ row }) => row.id)})`);
  return recordActivity(
    tx,
    differences.flatMap(({ changes }) => changes),
  );
}

/** For what is news on a post and changes none of its fields, such as a comment. Its time never moves back. */
export async function touchPosts({ db }: Context, news: { post_id: number; at: Date }[]): Promise<void> {
  if (news.length === 0) return;
  const ids = news.map(({ post_id }) => post_id);
  await db.run(sql`
    UPDATE posts p SET last_activity_at = n.at
    FROM (
      SELECT id, max(at) AS at FROM unnest(${ids}::int[], ${news.map(({ at }) => at)}::timestamptz[]) n (id, at) GROUP BY id
    ) n WHERE p.id = n.id AND p.id = ANY(${ids}) AND p.last_activity_at < n.at`);
}

export const excerpts = ['posts', 'comments'].map((table): Rereading => ({
  name: `excerpts of ${table}`,
  versions: [MARKDOWN_VERSION],
  table,
  atOnce: 100,
  async read({ db }, ids) {
    const rows = await db.rows<Pick<Stored, 'id' | 'body'>>(
      sql`SELECT id, body FROM ${raw(table)} WHERE id = ANY(${ids}) ORDER BY id FOR NO KEY UPDATE`,
    );
    await db.run(sql`
      UPDATE ${raw(table)} w SET excerpt = r.excerpt, has_hidden_text = r.has_hidden_text
      FROM json_populate_recordset(NULL::${raw(table)}, ${JSON.stringify(rows.map(({ id, body }) => ({ id, ...digestOf(body) })))}) r
      WHERE w.id = r.id AND w.id = ANY(${ids}) AND (w.excerpt, w.has_hidden_text) <> (r.excerpt, r.has_hidden_text)`);
  },
}));

/** Links come out of the order of locks, so none is waited for: whoever holds one is bringing it news already. */
export async function markLinked({ db }: Context, ids: number[]): Promise<void> {
  await db.run(sql`
    UPDATE posts SET linked_at = ${new Date()}
    WHERE id IN (SELECT id FROM posts WHERE id = ANY(${ids}) FOR NO KEY UPDATE SKIP LOCKED)`);
}

/** Gives all that one account wrote to another. No field changes, so nothing is recorded. */
export async function changeAuthor(
  { db }: Context,
  from: number,
  to: number,
): Promise<{ posts: number; comments: number }> {
  await db.run(sql`
    SELECT FROM posts WHERE id IN (
      SELECT id FROM posts WHERE author_id = ${from} UNION SELECT post_id FROM comments WHERE author_id = ${from}
    ) ORDER BY id FOR NO KEY UPDATE`);
  await db.orm.update(Activity, { actor_id: from }, { actor_id: to });
  const change = (table: string): Promise<number> =>
    db.run(sql`UPDATE ${raw(table)} SET author_id = ${to} WHERE author_id = ${from}`);
  return { posts: await change('posts'), comments: await change('comments') };
}
