import type { Thread } from '$backend/features/forum/threads/index';

export type { Thread };
export type ThreadPost = Thread['post'];
export type ThreadComment = Thread['comments'][number];
export type ThreadNote = Thread['notes'][number];
export type Happening = Thread['history'][number];

/** What a comment knows of its post. */
export interface Commented extends Pick<ThreadPost, 'id' | 'open' | 'accepted_comment_id'> {
  author_id?: number;
  /** The reader wrote it. */
  own: boolean;
}

/** What the comment box knows of its thread. */
export interface Writable extends Pick<
  ThreadPost,
  'id' | 'open' | 'space' | 'confidential' | 'accepted_comment_id'
> {
  author: { username: string } | null;
  participants: Thread['participants'];
  /** Who wrote each comment on show, by its id. */
  writers: Record<string, string | null>;
}
