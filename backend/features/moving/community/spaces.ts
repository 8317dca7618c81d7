// A category of the old forum is a space here. Whatever is in doubt is read by fewer people, never by more.
import { isDeepStrictEqual } from 'node:util';
import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';
import type { Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { DEFAULT_LOCALE, translate } from '../../../platform/i18n.js';
import { idsOf } from '../../../platform/lists.js';
import { GENERAL, newReaders, Space } from '../../forum/posts/index.js';
import { changeSpace, makeSpace, type SpaceDetails } from '../../forum/spaces/index.js';
import { EVERYONE, type Group } from '../../people/groups/index.js';
import { hasAddress, oneLine } from './fit.js';
import { groupsNamed } from './groups.js';
import { mayBeSameSite } from './recognize.js';
import { isOpen, type ForeignCategory, type Grant, type Message } from './records.js';
import { freeSlug } from './slugs.js';

const LISTS = [
  ['readers', 'reader_ids'],
  ['writers', 'writer_ids'],
  ['repliers', 'replier_ids'],
] as const;
type Access = Pick<Space, (typeof LISTS)[number][1]>;

@Entity('imported_spaces')
export class ImportedSpace {
  @PrimaryGeneratedColumn() id!: number;
  @Column('text') source!: string;
  @Column('text') key!: string;
  /** The category's, for its old address. */
  @Column('text') slug!: string;
  @Column('int') space_id!: number;
  /** False while only its number is known. */
  @Column('boolean') is_known!: boolean;
  /** What an import last set. Null for a space that no import made, and none changes. */
  @Column('jsonb', { nullable: true }) access!: Access | null;
}

const accessOf = ({ reader_ids, writer_ids, replier_ids }: Space): Access => ({
  reader_ids,
  writer_ids,
  replier_ids,
});

/** The spaces of one forum's categories, within one transaction. */
export class CategorySpaces {
  private readonly found = new Map<string, Space>();

  constructor(
    private readonly tx: Context,
    private readonly source: string,
    /** It takes the topics of the public categories. */
    private readonly chosen: Space | undefined,
    private readonly note: (message: Message) => void,
  ) {}

  /** A space that was deleted here is made again only if it `isNeeded` for a new post. */
  async of(category: ForeignCategory, isNeeded = false): Promise<Space | undefined> {
    const space = this.found.get(category.key) ?? (await this.settle(category, isNeeded));
    if (space) this.found.set(category.key, space);
    return space;
  }

  private async settle(category: ForeignCategory, isNeeded: boolean): Promise<Space | undefined> {
    const { orm } = this.tx.db;
    const row = await this.rowOf(category);
    const space = row && (await orm.findOneBy(Space, { id: row.space_id }));
    const { key, slug, isKnown } = category;
    const keep = async (kept: Space, access: Access | null): Promise<Space> => {
      const source = row && hasAddress(row.source) ? row.source : this.source;
      const known = row?.is_known && !isKnown ? {} : { slug, is_known: isKnown };
      await orm.save(ImportedSpace, { ...row, ...known, source, key, space_id: kept.id, access });
      return kept;
    };

    if (isOpen(category) && this.chosen) return space && row.access ? this.chosen : keep(this.chosen, null);
    if (space && row.access) return keep(...(await this.follow(category, space, row, row.access)));
    if (space && (isOpen(category) || !isKnown)) return space;
    if (row && !space && !isNeeded) return undefined;
    if (category.isCatchAll) return keep(await orm.findOneByOrFail(Space, { id: GENERAL }), null);
    const made = await this.make(category);
    return keep(made, accessOf(made));
  }

  // Where the forum's address is unknown, two forums may both have this number: the slug must agree too.
  private async rowOf({ key, slug }: ForeignCategory): Promise<ImportedSpace | undefined> {
    const rows = await this.tx.db.orm.findBy(ImportedSpace, { key });
    return (
      rows.find(({ source }) => source === this.source && hasAddress(source)) ??
      rows.find((row) => row.slug === slug && mayBeSameSite(row.source, this.source))
    );
  }

  private async make(category: ForeignCategory): Promise<Space> {
    const groups = await this.groupsOf(category);
    const details = await this.describe(category);
    const parent = await this.parentFor(category, idsOf(groups.readers));
    const [readers, writers, repliers] = LISTS.map(([list]) => groups[list].map(({ slug }) => slug));
    if (!category.isKnown && !isOpen(category))
      this.note({ key: 'unknown_category', values: { id: category.key, slug: details.slug } });
    else if (readers?.join() === 'staff') this.note({ key: 'staff_only', values: { slug: details.slug } });
    return makeSpace(this.tx, { ...details, parent, readers, writers, repliers });
  }

  /** The forum's permissions are followed, but for those that somebody has changed here. */
  private async follow(
    category: ForeignCategory,
    space: Space,
    row: ImportedSpace,
    imported: Access,
  ): Promise<[Space, Access]> {
    const { tx } = this;
    const isLearned = !row.is_known && category.isKnown;
    const isClosed = category.isKnown && !isOpen(category) && space.reader_ids.includes(EVERYONE);
    // A file may be older than what is here, so it opens nothing that was known to be closed.
    if (!(category.isCurrent || isLearned || isClosed || (!row.is_known && isOpen(category))))
      return [space, imported];

    const groups = await this.groupsOf(category);
    const changes: SpaceDetails = isLearned ? await this.describe(category) : {};
    const access = { ...imported };
    for (const [list, column] of LISTS) {
      const wanted = idsOf(groups[list]);
      if (isDeepStrictEqual(wanted, imported[column])) continue;
      const isKept =
        !isDeepStrictEqual(space[column], imported[column]) ||
        (list === 'readers' && (await this.wouldPublishOwnWriting(space, wanted)));
      if (isKept) this.note({ key: 'access_kept', values: { slug: space.slug } });
      else [changes[list], access[column]] = [groups[list].map(({ slug }) => slug), wanted];
    }
    if (Object.keys(changes).length === 0) return [space, imported];

    if (changes.readers) {
      const children = await tx.db.orm.findBy(Space, { parent_id: space.id });
      for (const child of children)
        if ((await newReaders(tx, access, child)).length > 0)
          await changeSpace(tx, child.id, { parent: null });
      changes.parent = children.length > 0 ? null : await this.parentFor(category, access.reader_ids);
    }
    return [await changeSpace(tx, space.id, { ...changes, publish: true }), access];
  }

  private async wouldPublishOwnWriting(space: Space, reader_ids: number[]): Promise<boolean> {
    if ((await newReaders(this.tx, space, { reader_ids })).length === 0) return false;
    return Boolean(
      await this.tx.db.first(
        sql`SELECT FROM posts p WHERE space_id = ${space.id} AND ${hasOwnWriting} LIMIT 1`,
      ),
    );
  }

  private async describe(category: ForeignCategory): Promise<SpaceDetails & Pick<Space, 'slug' | 'name'>> {
    const { key, description, colour, tracking } = category;
    const isTaken = async (slug: string): Promise<boolean> =>
      Boolean(
        await this.tx.db.first(sql`SELECT FROM spaces WHERE slug = ${slug} OR ${slug} = ANY(former_slugs)`),
      );
    // Many parents have a child of the same name.
    const isQualified = category.parent && (await isTaken(category.slug));
    const slug = isQualified ? `${category.parent?.slug}-${category.slug}` : category.slug;
    return {
      slug: await freeSlug(slug, `category-${key}`, isTaken),
      name: oneLine(category.name, 100) || translate(DEFAULT_LOCALE, 'forum-import:category', { id: key }),
      description: oneLine(description, 500),
      colour,
      tracking,
    };
  }

  /** There, a child may have readers that its parent has not. Here it then stands by itself. */
  private async parentFor({ parent }: ForeignCategory, reader_ids: number[]): Promise<string | null> {
    const space = parent && (await this.of(parent));
    if (!space || space.parent_id || space.id === GENERAL || space.id === this.chosen?.id) return null;
    return (await newReaders(this.tx, space, { reader_ids })).length === 0 ? space.slug : null;
  }

  private async groupsOf({ grants }: ForeignCategory): Promise<Record<(typeof LISTS)[number][0], Group[]>> {
    const who = async (...rights: Grant['may'][]): Promise<Group[]> => {
      const named = grants.filter(({ may }) => rights.includes(may)).map(({ group }) => group);
      const signedIn = named.map((group) => (group === 'everyone' ? 'members' : group));
      const groups = await groupsNamed(this.tx, this.source, rights.includes('read') ? named : signedIn);
      if (groups[0]?.id === EVERYONE) return [groups[0]];
      return groups.length > 0 ? groups : groupsNamed(this.tx, this.source, ['staff']);
    };
    return {
      readers: await who('read', 'reply', 'post'),
      repliers: await who('reply', 'post'),
      writers: await who('post'),
    };
  }
}

/** Over `posts p`: it, or a comment on it, was written here, for those who read it here. */
export const hasOwnWriting = sql`(NOT EXISTS (SELECT FROM imported_posts WHERE post_id = p.id) OR EXISTS (
  SELECT FROM comments c WHERE c.post_id = p.id
    AND NOT EXISTS (SELECT FROM imported_comments i WHERE i.post_id = p.id AND i.comment_id = c.id)))`;
