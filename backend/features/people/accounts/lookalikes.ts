// No member takes a name that looks like another's, such as "paul" with a Cyrillic а, or "PauI" with a capital i.
import { Column, Entity, PrimaryColumn } from 'typeorm';
import unhomoglyph from 'unhomoglyph';
import { Conflict, type App, type Rereading } from '../../../core/index.js';
import { raw, sql, type Database } from '../../../platform/database/index.js';

/** Whose a skeleton is. It has no foreign key, as a deleted member's name stays taken. */
@Entity('name_skeletons')
export class NameSkeleton {
  @PrimaryColumn('text') skeleton!: string;
  @Column('int') user_id!: number;
}

/** As in Unicode's UTS #39, and with a letter's decorated forms, such as ᵃ, read as that letter. */
const skeletonOf = (name: string): string =>
  unhomoglyph(name.normalize('NFKD').replace(/\p{Default_Ignorable_Code_Point}/gu, '')).normalize('NFD');

/** Names that share one of these can be taken for each other. A capital counts both as it looks and as its small letter. */
export const skeletonsOf = (name: string): string[] =>
  [
    ...new Set(
      [name, skeletonOf(name)].map((form) => skeletonOf(skeletonOf(form.toLowerCase()).toLowerCase())),
    ),
  ].sort();

async function hold(db: Database, members: { id: number; username: string }[]): Promise<void> {
  const rows = members.flatMap(({ id, username }) =>
    skeletonsOf(username).map((skeleton) => ({ skeleton, id })),
  );
  await db.run(sql`
    INSERT INTO name_skeletons SELECT * FROM json_to_recordset(${JSON.stringify(rows)}) AS held (skeleton text, id int)
    ON CONFLICT DO NOTHING`);
}

/** Call it in the transaction that gives the member this name. */
export async function refuseLookalike({ db }: App, username: string): Promise<void> {
  const { id } = await db.one<{ id: number }>(
    sql`SELECT id FROM users WHERE lower(username) = lower(${username})`,
  );
  const theirs = sql`skeleton = ANY(${skeletonsOf(username)}) AND user_id <> ${id}`;
  // An unproved registration that was dropped leaves its name free.
  await db.run(sql`
    DELETE FROM name_skeletons WHERE ${theirs}
      AND NOT EXISTS (SELECT FROM users WHERE id = user_id) AND NOT EXISTS (SELECT FROM deleted_members WHERE id = user_id)`);
  await hold(db, [{ id, username }]);
  if (await db.first(sql`SELECT FROM name_skeletons WHERE ${theirs}`))
    throw new Conflict('accounts:username_lookalike', {}, { field: 'username' });
}

/** Raise it when `skeletonsOf` gives other skeletons. */
const SKELETONS_VERSION = 1;

/** Members who already have names that look alike keep them. */
export const storedNames = ['users', 'deleted_members'].map((table): Rereading => ({
  name: `skeletons of ${table}`,
  versions: [SKELETONS_VERSION],
  table,
  atOnce: 2000,
  urgent: true,
  read: async ({ db }, ids) =>
    hold(db, await db.rows(sql`SELECT id, username FROM ${raw(table)} WHERE id = ANY(${ids}) ORDER BY id`)),
}));
