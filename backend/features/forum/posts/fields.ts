import type { Post } from './post.js';
import { triageFields, type TriageColumn } from './triage-fields.js';
import type { Field, Fields, State } from './write.js';

/** What a post and a comment both have. */
export const WRITING_FIELDS = {
  body: { initial: '', versioned: true },
  visibility: { initial: 'shown' },
  sweep_ids: { initial: [], internal: true },
  via_agent: { initial: false, internal: true },
  deleted: { initial: false },
} satisfies Fields<State<Post>>;

const TRIAGE_COLUMNS = Object.fromEntries(
  triageFields.map(({ column, initial }) => [column, { initial }]),
) as {
  [Column in TriageColumn]: Field<Post[Column]>;
};

/** Every field of a post that can change. Its activity has the type `post.<field>`. */
export const POST_FIELDS = {
  ...WRITING_FIELDS,
  title: { initial: '', versioned: true },
  kind: { initial: 'discussion', versioned: true },
  tags: { initial: [], versioned: true },
  staff_tags: { initial: [], internal: true },
  status: { initial: 'open' },
  duplicate_of: { initial: null },
  accepted_comment_id: { initial: null },
  pinned: { initial: false },
  locked: { initial: false },
  ...TRIAGE_COLUMNS,
  confidential: { initial: false },
} satisfies Fields<State<Post>>;

export type PostField = keyof typeof POST_FIELDS;

export const isInternal = (name: string): boolean =>
  (POST_FIELDS as Record<string, Field>)[name]?.internal === true;

type TypesOfFields = Record<`post.${PostField}` | `comment.${keyof typeof WRITING_FIELDS}`, true>;

declare module '../../site/activity/activity.js' {
  interface ActivityTypes extends TypesOfFields {
    'post.deleted': true;
  }
}
