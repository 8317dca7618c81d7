import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';
import { filledText, hasRole, NotFound, type Actor, type Context } from '../../../core/index.js';
import { quick, raw, sql, type Sql } from '../../../platform/database/index.js';
import type { Locale } from '../../../platform/i18n.js';
import { groupsOf } from '../../people/groups/index.js';
import type { TAG_COLOURS } from './offered-tag.js';
import type { PostKind } from './post.js';
import { isPrivate, isWithin, readsSpace } from './visibility.js';

/** The id of `general`, which takes the posts that name no space, and so cannot be deleted. */
export const GENERAL = 1;

export const spaceSlug = filledText(100).trim().toLowerCase();
export const spaceArgument = spaceSlug
  .optional()
  .describe('The slug of a space that `me` lists. Left out, general.');

@Entity('spaces')
export class Space {
  @PrimaryGeneratedColumn() id!: number;
  @Column('text') slug!: string;
  @Column('text', { array: true }) former_slugs!: string[];
  @Column('text') name!: string;
  @Column('text') description!: string;
  @Column('jsonb') translations!: Partial<Record<Locale, { name?: string; description?: string }>>;
  @Column('text') colour!: (typeof TAG_COLOURS)[number];
  @Column('int') position!: number;
  @Column('int', { nullable: true }) parent_id!: number | null;
  /** These three hold the ids of groups: who reads, who starts a post, who comments and votes. */
  @Column('int', { array: true }) reader_ids!: number[];
  @Column('int', { array: true }) writer_ids!: number[];
  @Column('int', { array: true }) replier_ids!: number[];
  @Column('text', { array: true }) kinds!: PostKind[];
  /** Without it, its posts have no votes, status or triage. */
  @Column('boolean') tracking!: boolean;
  @Column('boolean') starts_confidential!: boolean;
}

export type FoundSpace = Space & {
  private: boolean;
  can_post: boolean;
  can_reply: boolean;
  /** False where the caller's credential is confined to another space. */
  in_reach: boolean;
};

const inReachOf = ({ bearer }: Actor): Sql => (bearer?.space_id ? isWithin(bearer.space_id) : sql`TRUE`);

function may(actor: Actor, groups: Sql): Sql {
  if (!(actor.user ?? actor.groupIds?.length) || actor.bearer?.scopes.includes('write') === false)
    return sql`FALSE`;
  const allowed = hasRole(actor.user, 'moderator')
    ? sql`TRUE`
    : sql`${groups} && (SELECT ${groupsOf(actor)})`;
  return sql`(${allowed} AND ${inReachOf(actor)})`;
}

/** Over `spaces space`: what a `FoundSpace` has beside its columns. */
export const rightsOf = (actor: Actor): Sql => sql`
  ${isPrivate} AS private, ${may(actor, sql`space.writer_ids`)} AS can_post,
  ${may(actor, sql`space.replier_ids`)} AS can_reply, ${inReachOf(actor)} AS in_reach`;

/** Over `spaces space`: its name or description in a language. */
export const translated = (column: 'name' | 'description', locale: Locale): Sql =>
  sql`coalesce(nullif(space.translations -> ${locale} ->> ${column}, ''), space.${raw(column)})`;

const isNamed = (slug: string): Sql => sql`(space.slug = ${slug} OR ${slug} = ANY(space.former_slugs))`;

/** The only way to load a space for a caller, by its id, its slug or a former one. Closed and missing look the same. */
export async function findSpace(
  { db, actor }: Context,
  which: string | number = GENERAL,
): Promise<FoundSpace> {
  const space = await db.first<FoundSpace>(
    quick(sql`
    SELECT space.*, ${rightsOf(actor)} FROM spaces space
    WHERE ${typeof which === 'number' ? sql`space.id = ${which}` : isNamed(which)} AND ${readsSpace(actor)}`),
  );
  if (!space) throw new NotFound('spaces:not_found', {}, { field: 'space' });
  return space;
}

/** A filter on a space that the caller cannot see is a mistake, and not an empty list. */
export async function checkSpaceFilter(context: Context, { space }: { space?: string }): Promise<void> {
  if (space) await findSpace(context, space);
}

/** The ids of the space with this slug and of its children, as an array. */
export const familyOf = (actor: Actor, slug: string): Sql => sql`ARRAY(
  SELECT space.id FROM spaces space, (SELECT space.id FROM spaces space WHERE ${isNamed(slug)} AND ${readsSpace(actor)}) named
  WHERE ${isWithin(sql`named.id`)})`;

/** Over `posts p`. */
export const isTracked = sql`((p.space_id IN (SELECT id FROM spaces WHERE tracking)) IS TRUE)`;
