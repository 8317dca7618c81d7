import type { PostKind, PostStatus, Priority, Space } from '../../forum/posts/index.js';

export interface Person {
  name: string;
  /** As the export has it, where that is not their name. */
  as_written?: string;
  /** Their account there, named as outside sign-in names it. */
  account?: { issuer: string; subject: string };
}

export interface ForeignPoll {
  question: string;
  multiple: boolean;
  closes_at?: Date;
  voters: number;
  results: { choice: string; count: number }[];
}

/** What posts and comments from elsewhere have in common. */
export interface ForeignWriting {
  /** Markdown. */
  body: string;
  /** The text of the export, where that is in another markup. What has no id is known by this. */
  as_written?: string;
  author: Person | undefined;
  created_at: Date | undefined;
  likes: number;
  via_agent?: boolean;
  polls?: ForeignPoll[];
}

/** `group` is `everyone`, `members`, `staff`, or the key of a group of the old site. Each right includes the ones before. */
export interface Grant {
  group: string;
  may: 'read' | 'reply' | 'post';
}

export interface ForeignCategory extends Pick<
  Space,
  'slug' | 'name' | 'description' | 'colour' | 'tracking'
> {
  key: string;
  parent: ForeignCategory | undefined;
  /** With none that names a known group, it is for staff. */
  grants: Grant[];
  /** False if only its key is known. */
  isKnown: boolean;
  /** Its grants are whole, and of this moment. A file's may be neither. */
  isCurrent: boolean;
  /** It is open to all and has no subject, as `general` here. */
  isCatchAll: boolean;
}

export const isOpen = ({ grants }: ForeignCategory): boolean =>
  grants.some(({ group }) => group === 'everyone');

/** A field that the export does not tell is left out, and a second run leaves it alone. */
export interface ForeignPost extends ForeignWriting {
  title: string;
  category?: ForeignCategory;
  kind?: PostKind;
  status?: PostStatus;
  tags?: string[];
  votes: number;
  locked?: boolean;
  pinned?: boolean;
  assignee?: Person | null;
  priority?: Priority | null;
  milestone?: { name: string; due?: Date } | null;
  updated_at?: Date;
}

export interface ForeignComment extends ForeignWriting {
  /** The id that it had there, if the export tells. */
  key: string | undefined;
  parent_key?: string;
  accepted?: boolean;
  /** The old site hid it. It is not brought, and is taken down if it is here. Not every export tells. */
  withheld?: boolean;
}

/** That a post repeats the one with this key or id. It counts only while the post has one of these statuses. */
export interface DuplicateClaim {
  of: string;
  statuses: PostStatus[];
}

/** A post with its comments, or only comments, for a post that another record holds. */
export interface Thread {
  /** What the old site's addresses have before a post's key, where the export tells. */
  site: string | undefined;
  /** The id that the post had there, if the export tells. */
  key: string | undefined;
  /** Where readers are told that it came from. */
  origin?: { source: string; id: string; url: string | null };
  post?: ForeignPost;
  comments: ForeignComment[];
  /** How many comments the post had, where the record may hold fewer. */
  expected_comments?: number;
  duplicate?: DuplicateClaim;
  /** As for a comment. */
  withheld?: boolean;
}

/** A message of the `forum-import` catalogue. */
export interface Message {
  key: string;
  values?: Record<string, string | number>;
  /** Something waits for the operator's word, so the import is not complete. */
  asks?: boolean;
}

export interface Place {
  file: string;
  line?: number;
  /** The position among the records of a JSON file, or the row of a spreadsheet. */
  record?: number;
  row?: number;
}

/** A `fault` is something that cannot be imported; a `note`, something left out or changed on purpose. */
export type Finding = { thread: Thread } | { fault: Message; within?: string } | { note: Message };
export type Entry = Finding & { place: Place };

/** Comes between entries: `save` is called once all that came before it is stored. */
export interface Checkpoint {
  save(): Promise<unknown>;
}

export interface ReadOptions {
  encoding: string;
  /** The zone of times that name none. */
  timezone: string;
  dateOrder?: 'dmy' | 'mdy';
  /** The old site's address. */
  url?: string;
  /** The kind of posts whose own the export does not tell. */
  kind?: PostKind;
  /** How a table's texts are written, where its headings mislead. */
  markup?: 'markdown' | 'jira';
  /** The operator vouches for what the export does not show to be public. */
  assumePublic?: boolean;
  publishPrivate?: boolean;
  /** The slug of the space for the posts. */
  space?: string;
}

export type Reader = (path: string, options: ReadOptions, allPaths: string[]) => AsyncGenerator<Entry>;

/** Each vote becomes a row, so a count that cannot be one is refused. */
export const MOST_VOTES = 100_000;

/** Thrown for a record, or a whole file, that cannot be read. */
export class Unreadable extends Error implements Message {
  constructor(
    readonly key: string,
    readonly values?: Message['values'],
  ) {
    super(key);
  }
}

/** Reads one record, so that a fault in it spoils no other. */
export function entriesAt(place: Place, read: () => Finding[]): Entry[] {
  try {
    return read().map((finding) => ({ ...finding, place }));
  } catch (error) {
    if (error instanceof Unreadable) return [{ fault: error, place }];
    throw error;
  }
}

/** Reads one file, so that a fault that ends it spoils no other. */
export async function* entriesOfFile<Read>(
  file: string,
  entries: AsyncIterable<Read>,
): AsyncGenerator<Read | Entry> {
  try {
    yield* entries;
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    yield { place: { file }, fault: error };
  }
}
