// Which fields of one post or comment an undo puts back, and which it leaves.
import { isDeepStrictEqual } from 'node:util';
import { isStaffInBrowser, type Context, type Member } from '../../../core/index.js';
import type { Value } from '../../site/activity/index.js';
import { Comment } from '../../forum/comments/index.js';
import {
  DECISIONS,
  newReaders,
  Space,
  triageFieldIn,
  type Post,
  type State,
  type Writing,
} from '../../forum/posts/index.js';
import { isToUndo, reversalOf, standing, type Row } from './trail.js';
import type { SkipReason, Undoing } from './undo.js';
import { foreignMilestones } from '../../forum/spaces/index.js';

export interface Plan {
  values: Record<string, Value>;
  skipped: Record<string, SkipReason>;
}

export interface Subject {
  post: Post;
  writing: State<Writing>;
  /** Its changes, with the texts of a body in place of their versions. A post's hold its author's comments too. */
  rows: Row[];
}

const WORDS = ['title', 'body', 'kind', 'tags'];
const AUTHORS_FIELDS = [...WORDS, 'staff_tags', 'via_agent', 'accepted_comment_id', 'needs_info', 'triaged'];

export const fieldOf = ({ type }: Pick<Row, 'type'>): string => type.replace(/^\w+\./, '');

async function isGone({ db }: Context, field: string, value: Value): Promise<boolean> {
  if (value === null) return WORDS.includes(field);
  const refers = triageFieldIn(field)?.refers;
  if (typeof value !== 'number') return refers !== undefined;
  if (refers) return !(await db.first(refers.usable(value)));
  return (
    field === 'accepted_comment_id' && (await db.orm.findOneBy(Comment, { id: value }))?.deleted_at !== null
  );
}

const comesBack = ({ planned }: Undoing, field: string, value: Value): boolean =>
  field === 'milestone_id' && planned.milestones.has(Number(value));

/** An undo lends nobody a power that they lack, such as one who is staff no more. */
const mayChange = (actor: Member, { post, writing }: Subject, field: string): boolean =>
  isStaffInBrowser(actor) ||
  (writing.author_id === actor.user.id &&
    AUTHORS_FIELDS.includes(field) &&
    !(post.locked && WORDS.includes(field)));

/** Nor does it show a post to more people, or give it the milestone of another space. */
async function suitsSpaces(
  tx: Context,
  { post }: Subject,
  field: string,
  value: Value,
  values: Plan['values'],
): Promise<boolean> {
  if (typeof value !== 'number' || !['space_id', 'milestone_id'].includes(field)) return true;
  const spaceOf = (id: Value): Promise<Space> => tx.db.orm.findOneByOrFail(Space, { id: Number(id) });
  const suits = async (space: Value, milestone: Value): Promise<boolean> =>
    !(await foreignMilestones(tx, await spaceOf(space))).includes(Number(milestone));
  if (field === 'milestone_id') return suits(values.space_id ?? post.space_id, value);
  const widens = (await newReaders(tx, await spaceOf(post.space_id), await spaceOf(value))).length > 0;
  return (
    !widens && suits(value, 'milestone_id' in values ? (values.milestone_id ?? null) : post.milestone_id)
  );
}

/** A change that finds its consequence already made records none, so those are looked for by their causes. */
function stillFollows(
  undoing: Undoing,
  { rows, writing }: Subject,
  field: string,
  { from }: { from: Row },
): boolean {
  const isAnswer =
    ['needs_info', 'triaged'].includes(field) &&
    !from.new_value &&
    (field !== 'triaged' || from.actor_id === writing.author_id);
  if (undoing.undo.reverses_id || !(isAnswer || (from.new_value && field !== 'needs_info'))) return false;
  const since = rows.filter(({ id, undo_id }) => id > from.id && !undo_id);
  const others = since.filter((row) => !isToUndo(undoing, row));
  if (field === 'triaged' && !isAnswer) {
    const decisions = DECISIONS.flatMap((name) => standing(rows.filter((row) => fieldOf(row) === name)));
    return decisions.some((row) => row.new_value && others.includes(row));
  }
  const words = others.filter(({ version, actor_id }) => version && actor_id === writing.author_id);
  if (isAnswer) return words.length > 0;
  return (
    field === 'via_agent' && words.some(({ via_agent, type }) => via_agent && !type.endsWith('.created'))
  );
}

export async function planFor(tx: Context<Member>, undoing: Undoing, subject: Subject): Promise<Plan> {
  const { writing, rows } = subject;
  const { values, skipped }: Plan = { values: {}, skipped: {} };
  if (writing.deleted) return { values, skipped };

  for (const field of new Set(rows.map(fieldOf))) {
    const changes = rows.filter((row) => fieldOf(row) === field);
    const reversal = !['created', 'visibility', 'sweep_ids'].includes(field) && reversalOf(undoing, changes);
    if (!reversal) continue;
    const { back, buried } = reversal;
    // A list keeps what was put into it earlier, whoever changed it last, and an unmerge brings an earlier status back.
    const isOwnStatus = (row: Row): boolean =>
      field === 'status' && isToUndo(undoing, row) && row.new_value === back?.value;
    if (!back || (buried && (field === 'tags' || changes.some(isOwnStatus))))
      skipped[field] = 'changed_since';
    if (
      !back ||
      isDeepStrictEqual(back.value, Reflect.get(writing, field)) ||
      stillFollows(undoing, subject, field, back)
    )
      continue;
    if (!mayChange(tx.actor, subject, field)) skipped[field] = 'not_allowed';
    else if (!comesBack(undoing, field, back.value) && (await isGone(tx, field, back.value)))
      skipped[field] = 'gone';
    else if (!(await suitsSpaces(tx, subject, field, back.value, values))) skipped[field] = 'not_allowed';
    else values[field] = back.value;
  }

  if (skipped.tags && !values.tags) delete values.staff_tags;
  if (WORDS.some((field) => skipped[field]) && values.via_agent === false) delete values.via_agent;
  return { values, skipped };
}
