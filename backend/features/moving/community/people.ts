import { Column, Entity, In, PrimaryColumn } from 'typeorm';
import type { App } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { User } from '../../people/accounts/index.js';
import { digest, storable } from './fit.js';
import { inPortions } from './ledger.js';
import type { PlannedThread } from './plan.js';
import type { Person } from './records.js';

/** Whose writing a name of the old site stands for: an imported account's, or after a merge a member's. */
@Entity('imported_people')
export class ImportedPerson {
  /** The imported account's username, in lower case. */
  @PrimaryColumn('text') name!: string;
  @Column('int') user_id!: number;
  @Column('text', { nullable: true }) issuer!: string | null;
  @Column('text', { nullable: true }) subject!: string | null;
}

/** The accounts that an import makes. None can sign in. */
export interface Cast {
  kind: 'imported' | 'sample';
  /** Follows each name after a dot. No member can register a name with a dot, so none is ever taken for an author. */
  suffix: string;
}

const LONGEST_NAME = 24;

export function usernameOf(author: string | undefined, { suffix }: Pick<Cast, 'suffix'>): string | null {
  const name = storable(author ?? '')
    .normalize('NFKC')
    .trim()
    .replace(/^@/, '')
    .replace(/\s+/g, '-');
  if (!name) return null;
  // Of a mail address only the first part is shown. Whatever is cut, the digest keeps two people apart.
  const shown = [...name.replace(/@.*/s, '').replace(/[^\p{L}\p{N}\p{M}_.-]/gu, '')]
    .slice(0, LONGEST_NAME)
    .join('');
  return shown === name
    ? `${name}.${suffix}`
    : `${shown || 'user'}-${digest(name.toLowerCase()).slice(0, 5)}.${suffix}`;
}

export interface Accounts {
  idOf(person: Person | undefined): number | null;
  /** A member who is not staff cannot be one. */
  assigneeOf(person: Person): number | null;
}

interface Appearance {
  person: Person | null | undefined;
  created_at: Date | undefined;
  /** Whether it is being brought now. What is here already makes no account, but may tell whose one is. */
  isNew: boolean;
}

const appearancesIn = ({ post, listed, comments, fresh }: PlannedThread): Appearance[] => [
  { person: post?.author, created_at: post?.created_at, isNew: !listed },
  { person: post?.assignee, created_at: post?.created_at, isNew: true },
  ...fresh.map(({ author, created_at }) => ({ person: author, created_at, isNew: true })),
  ...comments.map(({ author, created_at }) => ({ person: author, created_at, isNew: false })),
];

const accountName = ({ issuer, subject }: Pick<ImportedPerson, 'issuer' | 'subject'>): string =>
  `${issuer} ${subject}`;

/** Finds the account of everybody in these threads, and makes those that are missing. */
export async function accountsOf(app: App, cast: Cast, threads: PlannedThread[]): Promise<Accounts> {
  const idOf = await accountsFor(app, cast, threads.flatMap(appearancesIn));
  const members = await app.db.orm.findBy(User, {
    id: In(threads.flatMap(({ post }) => idOf(post?.assignee) ?? [])),
    kind: 'person',
    role: 'member',
  });
  return {
    idOf,
    assigneeOf: (person) => (members.some(({ id }) => id === idOf(person)) ? null : idOf(person)),
  };
}

export async function accountsFor(
  app: App,
  cast: Cast,
  all: Appearance[],
): Promise<(person: Person | null | undefined) => number | null> {
  const appearances = all.flatMap(({ person, ...rest }) => {
    const username = usernameOf(person?.name, cast);
    return person && username ? { ...rest, person, username } : [];
  });
  const known = await app.db.rows<ImportedPerson>(sql`
    SELECT * FROM imported_people WHERE name = ANY(${[...new Set(appearances.map(({ username }) => username.toLowerCase()))]})
      OR subject = ANY(${[...new Set(appearances.flatMap(({ person }) => person.account?.subject ?? []))]})`);
  type Row = Omit<ImportedPerson, 'user_id'> & { user_id?: number; username?: string };
  const byName = new Map<string, Row>(known.map((row) => [row.name, row]));
  const byAccount = new Map<string, Row>(known.map((row) => [accountName(row), row]));
  const changed = new Set<Row>();

  function rowOf({ name, account }: Person, username: string): Row {
    const [same, namesake] = [
      account && byAccount.get(accountName(account)),
      byName.get(username.toLowerCase()),
    ];
    if (same) return same;
    // A login can be given up and taken by somebody else, who must not get the first one's writing.
    if (account && namesake?.subject)
      return rowOf({ name, account }, username.replace(/\.\w+$/, `-${digest(account).slice(0, 5)}$&`));
    const row = namesake ?? { name: username.toLowerCase(), username, issuer: null, subject: null };
    if (account) byAccount.set(accountName(account), Object.assign(row, account));
    if (account ?? !namesake) changed.add(row);
    byName.set(row.name, row);
    return row;
  }
  const rows = new Map(appearances.map(({ person, username }) => [person, rowOf(person, username)]));

  const newcomers = appearances.flatMap(({ person, created_at, isNew }) => {
    const username = rows.get(person)?.username;
    return isNew && username ? { username, created_at } : [];
  });
  await ensureAccounts(app, cast, newcomers);
  const ids = await idsOf(
    app,
    [...changed].flatMap(({ username }) => username ?? []),
  );
  for (const row of changed) row.user_id ??= ids.get(row.username ?? '');
  await inPortions(
    [...changed].flatMap(({ name, user_id, issuer, subject }) =>
      user_id ? { name, user_id, issuer, subject } : [],
    ),
    (some) => app.db.orm.upsert(ImportedPerson, some, ['name']),
  );

  return (person) => (person && rows.get(person)?.user_id) ?? null;
}

/** Creates those that are new, as having joined when they first wrote. */
async function ensureAccounts(
  { db }: App,
  { kind }: Cast,
  people: { username: string; created_at?: Date }[],
): Promise<void> {
  await db.run(sql`
    INSERT INTO users (username, kind, created_at)
    SELECT min(username), ${kind}, coalesce(min(created_at), now())
    FROM json_to_recordset(${JSON.stringify(people)}) AS person (username text, created_at timestamptz)
    WHERE NOT EXISTS (SELECT FROM users WHERE lower(username) = lower(person.username))
    GROUP BY lower(username)`);
}

async function idsOf({ db }: App, usernames: string[]): Promise<Map<string, number>> {
  const users = await db.rows<{ id: number; name: string }>(sql`
    SELECT u.id, name FROM unnest(${usernames}::text[]) name JOIN users u ON lower(u.username) = lower(name) ORDER BY u.id`);
  return new Map(users.map(({ id, name }) => [name, id]));
}

/** Exports count votes but do not name the voters, while here a count is its rows. Stand-ins hold those rows. */
export async function standIns(app: App, cast: Cast, counted: { count: number }[]): Promise<number[]> {
  const length = counted.reduce((most, { count }) => Math.max(most, count), 0);
  if (length === 0) return [];
  const names = Array.from({ length }, (_, index) => `voter-${index + 1}.${cast.kind}-votes`);
  await ensureAccounts(
    app,
    cast,
    names.map((username) => ({ username })),
  );
  return [...(await idsOf(app, names)).values()];
}
