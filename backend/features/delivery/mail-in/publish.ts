// A mail becomes a post or a comment through the same operations as anything else that its sender writes.
import { Readable } from 'node:stream';
import { callOperation, OperationError, type Context, type Member } from '../../../core/index.js';
import { translate } from '../../../platform/i18n.js';
import type { MailFile, Message } from '../../../platform/incoming-mail/index.js';
import { shorten } from '../../../platform/markdown/index.js';
import { uploadAttachment } from '../../forum/attachments/index.js';
import { createComment } from '../../forum/comments/index.js';
import { createPost, findSpace } from '../../forum/posts/index.js';
import { MailCase } from '../notifications/index.js';
import { inEveryLanguage, type Reason } from './incoming-mail.js';
import type { Destination } from './sort.js';

/** Puts each picture where it stood, and the other files at the end. One that the site does not take holds up nothing else. */
export async function withFiles(
  context: Context<Member>,
  words: string,
  files: MailFile[],
): Promise<{ body: string; leftOut: Reason | null }> {
  const refusals: [string, OperationError][] = [];
  const uploaded = new Map<MailFile, string>();
  for (const file of files) {
    const caller = { ...context, upload: Readable.from([file.bytes]) };
    try {
      uploaded.set(
        file,
        (await callOperation(context, caller, uploadAttachment, { filename: file.name })).markdown,
      );
    } catch (error) {
      if (!(error instanceof OperationError) || error.status >= 500) throw error;
      refusals.push([file.name || file.type, error]);
    }
  }
  const placed = new Set<MailFile>();
  const text = words.replace(/!\[(?:\\.|[^[\]\\])*\]\(cid:([^\s()]+)(?: "[^"\n]*")?\)/g, (_, id: string) => {
    const file = files.find((each) => each.id === id.replaceAll('\\', ''));
    if (file) placed.add(file);
    return (file && uploaded.get(file)) ?? '';
  });
  const others = [...uploaded].flatMap(([file, markdown]) => (placed.has(file) ? [] : markdown));
  const leftOut = inEveryLanguage((locale) =>
    refusals
      .map(([name, error]) =>
        translate(locale, 'mail-in:reason.file', { name, why: error.toBody(locale).message }),
      )
      .join('\n'),
  );
  return { body: [text, ...others].join('\n\n').trim(), leftOut: refusals.length > 0 ? leftOut : null };
}

/** Call it in the transaction that marks the mail as posted. */
export async function publish(
  tx: Context<Member>,
  to: Destination,
  { subject, id: message_id }: Message,
  written: { body: string; idempotency_key: string },
): Promise<{ post_id: number; comment_id: number | null }> {
  if ('post_id' in to) {
    const { id } = await callOperation(tx, tx, createComment, { ...to, ...written });
    return { ...to, comment_id: id };
  }
  const { slug, kinds } = await findSpace(tx, to.space_id);
  const { id: post_id } = await callOperation(tx, tx, createPost, {
    ...written,
    space: slug,
    kind: kinds.includes('question')
      ? 'question'
      : (kinds.find((kind) => kind !== 'announcement') ?? kinds[0]),
    title:
      shorten(subject, tx.config.limits.title_characters - 1) || translate(tx.locale, 'mail-in:no_subject'),
    confidential: true,
  });
  await tx.db.orm.insert(MailCase, { post_id, message_id });
  return { post_id, comment_id: null };
}
