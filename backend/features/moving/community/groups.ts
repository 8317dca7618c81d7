import { Column, Entity, In, PrimaryColumn } from 'typeorm';
import type { App, Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { addToGroups, Group, GroupMember, makeGroup, STAFF } from '../../people/groups/index.js';
import { oneLine } from './fit.js';
import { inPortions } from './ledger.js';
import { freeSlug } from './slugs.js';

@Entity('imported_groups')
export class ImportedGroup {
  @PrimaryColumn('text') source!: string;
  @PrimaryColumn('text') key!: string;
  @Column('int') group_id!: number;
  /** Its members at the last run. Only what has changed there since is changed here. */
  @Column('text', { array: true }) subjects!: string[];
}

export interface ForeignGroup extends Pick<Group, 'slug' | 'name' | 'badge'> {
  key: string;
  issuer: string;
  /** Its members' accounts there. */
  subjects: string[];
}

export async function bringGroup(tx: Context, source: string, foreign: ForeignGroup): Promise<void> {
  const { orm } = tx.db;
  const { key, issuer, badge } = foreign;
  const row = await orm.findOneBy(ImportedGroup, { source, key });
  async function make(): Promise<number> {
    const slug = await freeSlug(foreign.slug, 'group', (slug) => orm.existsBy(Group, { slug }));
    return (await makeGroup(tx, { slug, name: oneLine(foreign.name, 100) || slug, badge })).id;
  }
  const group_id = row?.group_id ?? (await make());
  const [before, now] = [new Set(row?.subjects), new Set(foreign.subjects)];
  const people = await tx.db.rows<{ user_id: number; subject: string }>(sql`
    SELECT user_id, subject FROM imported_people WHERE issuer = ${issuer} AND subject = ANY(${[...before, ...now]})`);
  await inPortions(
    people.filter(({ subject }) => !now.has(subject)).map(({ user_id }) => user_id),
    (gone) => orm.delete(GroupMember, { group_id, user_id: In(gone), source: 'hand' }),
  );
  const joined = people.filter(({ subject }) => !before.has(subject)).map(({ user_id }) => user_id);
  await addToGroups(tx, [group_id], joined);
  const subjects = people.map(({ subject }) => subject).filter((subject) => now.has(subject));
  await orm.upsert(ImportedGroup, { source, key, group_id, subjects }, ['source', 'key']);
}

/** The groups here for those that grants name. One that was not imported, or is deleted, is missing. */
export const groupsNamed = ({ db }: App, source: string, names: string[]): Promise<Group[]> =>
  db.rows(sql`
    SELECT * FROM groups WHERE (id <= ${STAFF} AND slug = ANY(${names}))
      OR id IN (SELECT group_id FROM imported_groups WHERE source = ${source} AND key = ANY(${names})) ORDER BY id`);
