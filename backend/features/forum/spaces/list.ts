import { z } from 'zod';
import { isStaffInBrowser, operation, readers, type Actor, type Context } from '../../../core/index.js';
import { quick, raw, sql, type Sql } from '../../../platform/database/index.js';
import { OFFERED_LOCALES, type Locale } from '../../../platform/i18n.js';
import { isKnownTo, STAFF } from '../../people/groups/index.js';
import {
  findSpace,
  GENERAL,
  POST_KINDS,
  readsSpace,
  readsSpaceId,
  rightsOf,
  spaceConfidential,
  spaceSlug,
  TAG_COLOURS,
  translated,
} from '../posts/index.js';

export const Wording = z.object({ name: z.string().optional(), description: z.string().optional() });
const groups = z.array(z.string());

export const ShownSpace = z.object({
  slug: z.string(),
  name: z.string().describe('In your language, as is the description.'),
  description: z.string(),
  colour: z.enum(TAG_COLOURS),
  parent: z.string().nullable(),
  kinds: z.array(z.enum(POST_KINDS)),
  tracking: z.boolean(),
  confidential: z.boolean().describe('Its new posts start confidential.'),
  private: z.boolean().describe('Its readers include neither everyone nor members.'),
  default: z.boolean().describe('It takes the posts that name no space.'),
  can_post: z.boolean(),
  can_reply: z.boolean(),
  position: z.int(),
  readers: groups.describe('Here and below: the slugs of those of its groups that you may know of.'),
  reader_names: z.array(z.string().nullable()).describe('Null stands for any groups that you do not know.'),
  writers: groups,
  repliers: groups,
  url: z.string(),
  untranslated: Wording.optional().describe('This and `translations` are for staff.'),
  translations: z.record(z.string(), Wording).optional(),
});
export type ShownSpace = z.infer<typeof ShownSpace>;

export const spacePath = (slug: string): string => `/s/${encodeURIComponent(slug)}`;

/** Each parent is followed by its children. `more` adds columns over `spaces space`. */
export const spacesSeenBy = (actor: Actor, locale: Locale, more = sql``): Sql => sql`
  SELECT space.id, space.slug, ${translated('name', locale)} AS name, ${translated('description', locale)} AS description,
    space.colour, space.kinds, space.tracking, ${spaceConfidential}, space.id = ${GENERAL} AS "default",
    CASE WHEN ${readsSpaceId(actor, sql`parent.id`)} THEN parent.slug END AS parent, ${rightsOf(actor)} ${more}
  FROM spaces space LEFT JOIN spaces parent ON parent.id = space.parent_id WHERE ${readsSpace(actor)}
  ORDER BY coalesce(parent.position, space.position), coalesce(parent.id, space.id), parent.id NULLS FIRST, space.position, space.id`;

export async function fetchSpaces(context: Context, id?: number): Promise<ShownSpace[]> {
  const { db, actor, locale } = context;
  const slugsOf = (column: string): Sql =>
    sql`ARRAY(SELECT g.slug FROM groups g WHERE g.id = ANY(space.${raw(column)}) AND ${isKnownTo(actor)} ORDER BY g.id)`;
  const forStaff = sql`, space.translations, json_build_object('name', space.name, 'description', space.description) AS untranslated`;
  const more = sql`, space.position, ${slugsOf('reader_ids')} AS readers, ${slugsOf('writer_ids')} AS writers,
    ${slugsOf('replier_ids')} AS repliers, ARRAY(
      SELECT DISTINCT CASE WHEN ${isKnownTo(actor)} THEN g.name END FROM groups g WHERE g.id = ANY(space.reader_ids) AND g.id > ${STAFF} ORDER BY 1
    ) AS reader_names ${isStaffInBrowser(actor) ? forStaff : sql``}`;
  const spaces = await db.rows<ShownSpace>(
    quick(
      sql`SELECT * FROM (${spacesSeenBy(actor, locale, more)}) seen ${id ? sql`WHERE id = ${id}` : sql``}`,
    ),
  );
  return spaces.map((space) => ({
    ...space,
    url: context.url(spacePath(space.slug)),
    translations: space.translations && {
      ...Object.fromEntries(OFFERED_LOCALES.map((each) => [each, {}])),
      ...space.translations,
    },
  }));
}

export const showSpace = async (context: Context, id: number): Promise<ShownSpace> =>
  ShownSpace.parse((await fetchSpaces(context, id))[0]);

export const listSpaces = operation({
  name: 'space_list',
  summary: 'The spaces that you may read, each parent before its children.',
  route: 'GET /spaces',
  access: readers,
  effect: 'read',
  input: z.object({}),
  output: z.object({ items: z.array(ShownSpace) }),
  run: async (context) => ({ items: await fetchSpaces(context) }),
});

export const spaceDetail = operation({
  name: 'space_detail',
  summary: 'One space, by its slug or a former one.',
  route: 'GET /spaces/:slug',
  access: readers,
  effect: 'read',
  input: z.object({ slug: spaceSlug }),
  output: ShownSpace,
  run: async (context, { slug }) => showSpace(context, (await findSpace(context, slug)).id),
});
