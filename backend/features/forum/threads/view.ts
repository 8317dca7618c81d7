import { z } from 'zod';
import { author, operation, readersInBrowser, type Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { shorten } from '../../../platform/markdown/index.js';
import { pagesCiting } from '../../documents/manual/index.js';
import {
  presentComment,
  selectComments,
  visibleInThread,
  WholeComment,
  type CommentRow,
} from '../comments/index.js';
import {
  findVisiblePost,
  isForFew,
  isOpen,
  Participants,
  participantsOf,
  postId,
  presentPost,
  WholePost,
} from '../posts/index.js';
import { pollsOfThread, ShownPoll } from '../polls/index.js';
import { reaction } from '../reactions/index.js';
import { extrasOf } from './extras.js';
import { Note } from './notes.js';
import { rendererFor } from './markup.js';
import { ownMarksOn } from './reading.js';
import { Happening, loadHistory, loadNotes } from './timeline.js';
import { loadWindow, windowArguments } from './window.js';
import { badgesByName } from '../../people/groups/index.js';

const OPENING_CHARACTERS = 160;

const ShownComment = WholeComment.omit({ body: true, url: true, post_id: true, parent_id: true }).extend({
  html: z.string(),
  polls: z.array(ShownPoll).optional(),
  body: z.string().optional().describe('Only for its author, to edit.'),
  parent: z.object({ id: z.int(), author, opening: z.string() }).optional().describe('What it replies to.'),
});

const Thread = z.object({
  post: WholePost.omit({ body: true, url: true }).extend({
    html: z.string(),
    opening: z.string(),
    reactions: z.array(reaction),
    polls: z.array(ShownPoll).optional(),
    open: z.boolean().describe('Whether it takes a comment or an edit from you.'),
  }),
  answer: ShownComment.nullable(),
  comments: z.array(ShownComment),
  history: z.array(Happening),
  notes: z.array(Note.omit({ body: true }).extend({ html: z.string() })),
  pages: z.array(z.object({ title: z.string(), path: z.string() })).describe('Made from its answer.'),
  participants: Participants,
  badges: z.record(z.string(), z.array(z.string())).describe('By username.'),
  has_earlier: z.boolean(),
  has_later: z.boolean(),
  last_read_id: z.int().nullable().describe('0 if you have read only the post; null if not even that.'),
});
export type Thread = z.output<typeof Thread>;

/** The page's comments by id, with those from elsewhere in the thread that it quotes. */
async function withQuoted(
  { db, actor }: Context,
  comments: CommentRow[],
  answerId: number | null,
): Promise<Map<number | null, CommentRow>> {
  const known = new Map<number | null, CommentRow>(comments.map((comment) => [comment.id, comment]));
  const missing = [answerId, ...comments.map(({ parent_id }) => parent_id)].filter(
    (id) => id && !known.has(id),
  );
  if (missing.length === 0) return known;
  const quoted = await db.rows<CommentRow>(
    sql`${selectComments(actor)} WHERE c.id = ANY(${missing}) AND ${visibleInThread(actor)}`,
  );
  for (const comment of quoted) known.set(comment.id, comment);
  return known;
}

export const viewThread = operation({
  name: 'thread_view',
  summary: 'A post and one page of its comments, rendered as HTML.',
  route: 'GET /posts/:post_id/thread',
  access: readersInBrowser,
  effect: 'read',
  background: true,
  input: z.object({ post_id: postId, ...windowArguments }),
  output: Thread,
  async run(context, { post_id, ...place }) {
    const [post, window, { reactions, last_read_id }, extras] = await Promise.all([
      findVisiblePost(context, post_id),
      loadWindow(context, post_id, place),
      ownMarksOn(context, post_id),
      extrasOf(context, post_id),
    ]);
    const { comments } = window;
    const known = await withQuoted(context, comments, post.accepted_comment_id);
    const authors = [post, ...known.values()].flatMap(({ author_id }) => author_id ?? []);
    const [pollsOf, render, history, notes, participants, badges, pages] = await Promise.all([
      extras.polls ? pollsOfThread(context, post_id) : undefined,
      rendererFor(context, [post, ...known.values()]),
      loadHistory(context, post, window, extras),
      loadNotes(context, post, window),
      isForFew(post) ? participantsOf(context, post.id) : [],
      extras.badges ? badgesByName(context, authors) : {},
      post.accepted_comment_id ? pagesCiting(context, context.url(`/posts/${post.id}`)) : [],
    ]);

    async function show(comment: CommentRow): Promise<z.input<typeof ShownComment>> {
      const { body, ...fields } = presentComment(context, comment);
      const shown: z.input<typeof ShownComment> = Object.assign(fields, { html: await render(comment) });
      if (comment.author_id === context.actor.user?.id) shown.body = body;
      shown.polls = pollsOf?.(comment.id);
      const parent = known.get(comment.parent_id);
      if (parent)
        shown.parent = {
          id: parent.id,
          author: parent.author,
          opening: shorten(parent.excerpt, OPENING_CHARACTERS),
        };
      return shown;
    }

    const answer = known.get(post.accepted_comment_id);
    return {
      ...window,
      post: Object.assign(presentPost(context, post), {
        html: await render(post),
        opening: shorten(post.excerpt, OPENING_CHARACTERS),
        reactions,
        polls: pollsOf?.(null),
        open: isOpen(context.actor, post),
      }),
      answer: answer ? await show(answer) : null,
      comments: await Promise.all(comments.map(show)),
      history,
      participants,
      badges,
      pages,
      notes: await Promise.all(notes.map(async (note) => ({ ...note, html: await render(note) }))),
      last_read_id,
    };
  },
});
