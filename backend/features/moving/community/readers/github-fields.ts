// `gh issue list --json` and the GraphQL API write camelCase, and the REST API snake_case. The schemas take all three.
import { z } from 'zod';
import { count, flag, named, text } from './json-records.js';

const total = z.object({ totalCount: count }).nullish();
const list = <Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> =>
  z.union([
    z.array(item),
    // GraphQL leaves a null where it could not give an item.
    z
      .object({ nodes: z.array(item.nullable()).nullable() })
      .transform(({ nodes }) => nodes?.filter((node) => node !== null) ?? []),
  ]);

/** The number of an account, which `gh` gives only within the id of its node. */
function accountNumber(id: string | number | null | undefined): string | undefined {
  if (typeof id !== 'string') return id?.toString();
  if (!id.startsWith('U_')) return /^04:User(\d+)$/.exec(Buffer.from(id, 'base64').toString())?.[1];
  // MessagePack for [0, number], where the number has four bytes.
  const packed = Buffer.from(id.slice(2), 'base64url');
  return packed.length === 7 && packed.readUIntBE(0, 3) === 0x9200ce
    ? String(packed.readUInt32BE(3))
    : undefined;
}

const Account = z.union([
  z.string().transform((login) => ({ login, number: undefined })),
  z
    .object({ login: text, id: z.union([z.string(), z.int()]).nullish(), databaseId: z.int().nullish() })
    .transform(({ login, id, databaseId }) => ({ login, number: accountNumber(databaseId ?? id) })),
]);
export type Account = z.output<typeof Account>;

const Writing = z.object({
  body: text,
  author: Account.nullish(),
  user: Account.nullish(),
  createdAt: text,
  created_at: text,
  url: text,
  html_url: text,
  upvoteCount: count.nullish(),
  reactionGroups: z.array(z.object({ content: z.string(), users: total, reactors: total })).nullish(),
  reactions: z.object({ '+1': count, heart: count, hooray: count, rocket: count }).partial().nullish(),
});
export type Writing = z.output<typeof Writing>;

export const Comment = Writing.extend({
  id: z.union([z.string(), z.number()]).nullish(),
  issue_url: text,
  authorAssociation: text,
  author_association: text,
  isMinimized: flag,
  minimized: z.unknown().optional(),
  deletedAt: text,
  isAnswer: flag,
  replies: list(z.unknown()).nullish().catch(undefined),
});
export type Comment = z.output<typeof Comment>;

export const Issue = Writing.extend({
  number: z.union([z.int().min(0), z.string().regex(/^\d+$/)]),
  title: z.string(),
  state: text,
  closed: flag,
  stateReason: text,
  state_reason: text,
  duplicateOf: z.object({ url: z.string() }).nullish(),
  labels: list(named).nullish(),
  type: named.nullish(),
  issueType: named.nullish(),
  category: z.object({ name: z.string(), isAnswerable: flag }).nullish(),
  isAnswered: flag,
  poll: z
    .object({
      question: z.string(),
      options: list(z.object({ option: z.string(), totalVoteCount: z.int() })),
    })
    .nullish(),
  assignees: list(Account).nullish(),
  milestone: z.object({ title: z.string(), dueOn: text, due_on: text }).nullish(),
  comments: z.union([list(z.unknown()), z.number()]).nullish(),
  locked: flag,
  isPinned: flag,
  updatedAt: text,
  updated_at: text,
});
export type Issue = z.output<typeof Issue>;
