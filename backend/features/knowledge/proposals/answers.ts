import { z } from 'zod';
import { Conflict, on, operation, staffInBrowser, visitor, type Context } from '../../../core/index.js';
import { sql, type Sql } from '../../../platform/database/index.js';
import { forgetNotices } from '../../delivery/notifications/index.js';
import { lookUpPage, textFor } from '../../documents/manual/index.js';
import { lockOrganization, MANUAL_ORGANIZATION_ID, writeDocumentFile } from '../../documents/store/index.js';
import { visibleComments } from '../../forum/comments/index.js';
import { findVisiblePost, listedPosts, postId } from '../../forum/posts/index.js';
import { fileNameOf } from './compose.js';
import { topicOf } from './events.js';
import { Receipt, receiptOf } from './present.js';
import { Proposal } from './proposal.js';
import { inTurn, propose } from './propose.js';
import { makeStale } from './settle.js';
import { reviews, standingInManual } from './standing.js';

type Quoted = Pick<Proposal, 'source_post_id' | 'source_comment_id'>;

/** The page that a question and its answer make, if everyone may read both. Staff see more than the manual may publish. */
async function pageOf({ db }: Context, quoted: Quoted, source: string | null): Promise<string | undefined> {
  const found = await db.first<{ title: string; question: string; answer: string }>(sql`
    SELECT p.title, p.body AS question, c.body AS answer FROM posts p, comments c
    WHERE p.id = ${quoted.source_post_id} AND ${listedPosts(visitor)}
      AND c.id = ${quoted.source_comment_id} AND ${visibleComments(visitor)}`);
  if (!found) return undefined;
  const question = found.question.trim() && `${found.question.trim().replace(/^/gm, '> ')}\n\n`;
  return writeDocumentFile({ title: found.title, sources: [source] }, `${question}${found.answer.trim()}\n`);
}

export const proposeAnswerAsPage = operation({
  name: 'doc_propose_answer',
  summary: 'Turn a post and its accepted answer into a proposed manual page.',
  route: 'POST /posts/:post_id/manual-page',
  access: staffInBrowser,
  effect: 'create',
  input: z.object({ post_id: postId }),
  output: Receipt,
  run: (context, { post_id }) =>
    context.transaction(async (tx) => {
      const post = await findVisiblePost(tx, post_id, { lock: true });
      const quoted = { source_post_id: post.id, source_comment_id: post.accepted_comment_id };
      const source = tx.url(`/posts/${post.id}`);
      const content = await pageOf(tx, quoted, source);
      if (!content) throw new Conflict('proposals:no_answer');

      const standing = standingInManual(tx);
      const slug = `questions/${post.id}-${fileNameOf(post.title)}`;
      const locale = /\p{sc=Han}/u.test(post.title) ? 'zh' : 'en';
      return inTurn(tx, standing, async () => {
        const earlier = await tx.db.orm.find(Proposal, {
          where: { source_post_id: post.id },
          order: { id: 'DESC' },
        });
        const standsFor = ({ outcome, document_id, source_comment_id }: Proposal): boolean =>
          source_comment_id === quoted.source_comment_id &&
          (outcome === 'open' || (outcome === 'applied' && document_id !== null));
        const same = earlier.find(standsFor);
        if (same?.outcome === 'open' && (reviews(standing) || same.author_id === tx.actor.user.id))
          return receiptOf(tx, standing, same.id);
        if (same)
          throw new Conflict(
            same.outcome === 'open' ? 'proposals:answer_waits' : 'proposals:answer_published',
          );

        // Another answer has been accepted since: it takes the first one's place.
        await makeStale(tx, sql`p.source_post_id = ${post.id}`, 'replaced');
        const page = await lookUpPage(
          tx.db,
          earlier.find(({ document_id }) => document_id)?.document_id ?? slug,
        );
        const draft = {
          path: `${slug}.md`,
          locale,
          base: page && textFor(page, locale),
          content,
          source,
          quoted,
        };
        return receiptOf(tx, standing, await propose(tx, standing, draft));
      });
    }),
});

/** Over `proposals p`. What has been published is a page of the manual, and its administrators' to change. */
const unpublished = ({ db }: Context, which: Sql): Promise<Proposal[]> =>
  db.rows<Proposal>(sql`
    SELECT p.* FROM proposals p
    WHERE p.source_post_id IS NOT NULL AND p.content IS NOT NULL AND p.resulting_version IS NULL AND ${which}`);

async function withdraw(tx: Context, { id, source_post_id }: Proposal): Promise<void> {
  await lockOrganization(tx.db, MANUAL_ORGANIZATION_ID);
  const slug = `questions/${source_post_id}`;
  await tx.db.orm.update(Proposal, id, {
    content: null,
    title: `#${source_post_id}`,
    slug,
    path: `${slug}.md`,
  });
  await forgetNotices(tx, topicOf(id));
  await makeStale(tx, sql`p.id = ${id}`, 'removed');
}

/** Text that is deleted, hidden or edited out of a thread leaves the proposals that quote it. */
export const withdrawals = [
  on('activity', async (tx, { changes }) => {
    const posts = changes.flatMap(({ type, post_id }) =>
      /^reaction\.|\.created$/.test(type) ? [] : post_id,
    );
    if (posts.length === 0) return;
    const comments = changes.flatMap(({ comment_id }) => comment_id ?? []);
    const which = sql`(p.source_post_id = ANY(${posts}) OR p.source_comment_id = ANY(${comments}))`;
    for (const proposal of await unpublished(tx, which))
      if ((await pageOf(tx, proposal, proposal.source)) !== proposal.content) await withdraw(tx, proposal);
  }),
  on('user.deleting', async (tx, { user_id }) => {
    const theirs = sql`${user_id} IN ((SELECT author_id FROM posts WHERE id = p.source_post_id),
      (SELECT author_id FROM comments WHERE id = p.source_comment_id))`;
    for (const proposal of await unpublished(tx, theirs)) await withdraw(tx, proposal);
  }),
];
