// What staff set on a post. Arguments, results, filters, history, audit, suggestions and undo all read this table.
// docs/worked-change.md adds a field.
import { z } from 'zod';
import { authorWithId, authorWithRole, Invalid, type Actor, type Context } from '../../../core/index.js';
import { sql, type Sql } from '../../../platform/database/index.js';
import { holdsId, personName, userNamed, whether } from './matching.js';
import { ensureMilestone, milestoneName } from './milestone.js';
import { PRIORITIES, type Post } from './post.js';
import { familyOf, findSpace, GENERAL, spaceSlug } from './space.js';

/** For a column that holds the id of a row, which callers know by its name. */
export interface Reference {
  /** The id for a name that staff gave. It throws if there is none. */
  find(tx: Context, name: string): Promise<number>;
  /** A query for the name, given the id. */
  nameOf(id: Sql): Sql;
  /** A query that finds a row if an undo may put this id back. */
  usable(id: number): Sql;
  /** What a result holds, if more than the name. */
  select?(column: string): Sql;
}

export interface TriageField<Column extends keyof Post = keyof Post> {
  column: Column;
  initial: Post[Column];
  /** To set it is to have triaged the post. */
  decides?: boolean;
  /** What staff give to set it. `none` clears it. */
  argument: z.ZodType;
  result: z.ZodType;
  /** What finds posts by it. `none` finds those where it is empty. */
  filter: z.ZodType;
  /** Over `posts p`: the filter's condition. */
  matches(wanted: unknown, actor: Actor): Sql | false;
  refers?: Reference;
  /** Over `posts p`: a suggestion to set it, made at this time, is stale though the field is as it was. */
  overtaken?(since: Sql): Sql;
}

const priority = z.enum([...PRIORITIES, 'none']);
const staffAmong = (ids: Sql): Sql => sql`SELECT id FROM users WHERE id IN (${ids}) AND role <> 'member'`;

export const TRIAGE_FIELDS = {
  assignee: {
    column: 'assignee_id',
    initial: null,
    decides: true,
    argument: personName.describe('The name of a staff member, `me` or `none`.'),
    result: authorWithRole,
    filter: personName.describe('A username, `me` or `none`.'),
    matches: (name: string, actor) => holdsId(sql`p.assignee_id`, userNamed(actor, name)),
    refers: {
      async find({ db, actor }, name) {
        const user = await db.first<{ id: number }>(staffAmong(userNamed(actor, name)));
        if (!user) throw new Invalid('assignee', 'moderation:not_staff', { name });
        return user.id;
      },
      nameOf: (id) => sql`SELECT username FROM users WHERE id = ${id}`,
      usable: (id) => staffAmong(sql`${id}`),
      select: authorWithId,
    },
  },
  priority: {
    column: 'priority',
    initial: null,
    decides: true,
    argument: priority,
    result: z.enum(PRIORITIES).nullable(),
    filter: priority,
    matches: (wanted: string) => sql`p.priority = ${wanted}`,
  },
  milestone: {
    column: 'milestone_id',
    initial: null,
    decides: true,
    argument: milestoneName.describe('A name, or `none`. A new name makes a milestone.'),
    result: z.string().nullable(),
    filter: milestoneName.describe('A name, or `none`.'),
    matches: (name: string) =>
      holdsId(sql`p.milestone_id`, sql`SELECT id FROM milestones WHERE lower(name) = lower(${name})`),
    refers: {
      find: (tx, name) => ensureMilestone(tx, { name }),
      nameOf: (id) => sql`SELECT name FROM milestones WHERE id = ${id}`,
      usable: (id) => sql`SELECT FROM milestones WHERE id = ${id}`,
    },
  },
  space: {
    column: 'space_id',
    initial: GENERAL,
    argument: spaceSlug.describe('Moves it to the space with this slug.'),
    result: z.string(),
    filter: spaceSlug.describe("A space's slug. It includes that space's children."),
    matches: (slug: string, actor) => sql`p.space_id = ANY(${familyOf(actor, slug)})`,
    refers: {
      find: async (tx, slug) => (await findSpace(tx, slug)).id,
      nameOf: (id) => sql`SELECT slug FROM spaces WHERE id = ${id}`,
      usable: (id) => sql`SELECT FROM spaces WHERE id = ${id}`,
    },
  },
  triaged: {
    column: 'triaged',
    initial: false,
    argument: z.boolean().describe('A status, assignee, priority or milestone sets it too.'),
    result: z.boolean(),
    filter: z.boolean(),
    matches: (wanted: boolean) => whether(wanted, sql`p.triaged`),
  },
  needs_info: {
    column: 'needs_info',
    initial: false,
    argument: z.boolean().describe('Wait for the author, whose next comment or edit clears it.'),
    result: z.boolean().describe('Staff wait for the author to comment or edit.'),
    filter: z.boolean().describe('Staff wait for the author.'),
    matches: (wanted: boolean) => whether(wanted, sql`p.needs_info`),
    // Only new words have a version.
    overtaken: (since) => sql`EXISTS (
      SELECT FROM activity WHERE post_id = p.id AND actor_id = p.author_id AND version IS NOT NULL AND created_at > ${since})`,
  },
} as const satisfies Record<string, { [Column in keyof Post]: TriageField<Column> }[keyof Post]>;

type Declared = typeof TRIAGE_FIELDS;
export type TriageName = keyof Declared;
export type TriageColumn = Declared[TriageName]['column'];
export type TriageResults = { [Name in TriageName]: z.input<Declared[Name]['result']> };

export const triageFields = Object.entries(TRIAGE_FIELDS).map(
  ([name, field]): TriageField<TriageColumn> & { name: TriageName } => ({
    ...field,
    name: name as TriageName,
  }),
);

export const triageFieldIn = (column: string): (typeof triageFields)[number] | undefined =>
  triageFields.find((field) => field.column === column);

export const triageResults = Object.fromEntries(triageFields.map(({ name, result }) => [name, result])) as {
  [Name in TriageName]: Declared[Name]['result'];
};

type Inputs<Use extends 'argument' | 'filter'> = { [Name in TriageName]: z.ZodOptional<Declared[Name][Use]> };

export const triageInputs = <Use extends 'argument' | 'filter'>(use: Use): Inputs<Use> =>
  Object.fromEntries(triageFields.map((field) => [field.name, field[use].optional()])) as Inputs<Use>;
