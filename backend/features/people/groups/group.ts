import { Column, Entity, In, MoreThan, PrimaryColumn, PrimaryGeneratedColumn } from 'typeorm';
import { Conflict, Invalid, NotFound, type App } from '../../../core/index.js';
import { translate, type Locale } from '../../../platform/i18n.js';

/** The ids of the groups that exist by themselves, and have no rows of members. */
export const [EVERYONE, MEMBERS, STAFF] = [1, 2, 3];

@Entity('groups')
export class Group {
  @PrimaryGeneratedColumn() id!: number;
  @Column('text') slug!: string;
  @Column('text') name!: string;
  /** Everybody sees it beside its members' names. */
  @Column('boolean') badge!: boolean;
  /** A verified address in one of these makes a member, for as long as they have it. */
  @Column('text', { array: true }) domains!: string[];
  /** What the provider's `groups` claim calls it, if not by its slug. */
  @Column('text', { nullable: true }) claim!: string | null;
}

/** The view `memberships` adds those who belong by their mail domain. */
@Entity('group_members')
export class GroupMember {
  @PrimaryColumn('int') group_id!: number;
  @PrimaryColumn('int') user_id!: number;
  @PrimaryColumn('text') source!: 'hand' | 'claim';
}

export const isBuiltIn = ({ id }: Pick<Group, 'id'>): boolean => id <= STAFF;

export const groupName = (locale: Locale, group: Pick<Group, 'id' | 'slug' | 'name'>): string =>
  isBuiltIn(group) ? translate(locale, `groups:${group.slug}`) : group.name;

export const hasOwnGroups = ({ db }: App): Promise<boolean> =>
  db.orm.existsBy(Group, { id: MoreThan(STAFF) });

/** For staff. */
export async function findGroup({ db }: App, slug: string): Promise<Group> {
  const group = await db.orm.findOneBy(Group, { slug });
  if (!group) throw new NotFound('groups:not_found');
  return group;
}

export async function findOwnGroup(app: App, slug: string): Promise<Group> {
  const group = await findGroup(app, slug);
  if (isBuiltIn(group)) throw new Conflict('groups:built_in', { slug });
  return group;
}

/** For staff. `argument` is what the caller named them by. */
export async function groupIds({ db }: App, slugs: string[], argument: string): Promise<number[]> {
  const groups = await db.orm.find(Group, { where: { slug: In(slugs) }, order: { id: 'ASC' } });
  const slug = slugs.find((wanted) => !groups.some((group) => group.slug === wanted));
  if (slug) throw new Invalid(argument, 'groups:unknown', { slug });
  return groups.map(({ id }) => id);
}
