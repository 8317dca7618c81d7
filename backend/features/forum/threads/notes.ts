// Notes have a table of their own, so that no query over comments or activity can give one away.
import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';
import { z } from 'zod';
import {
  authorWithId,
  authorWithRole,
  createOnce,
  done,
  fetchPage,
  Forbidden,
  forgetReceipts,
  hasRole,
  id,
  idempotencyKey,
  NotFound,
  operation,
  orderBy,
  pageArguments,
  pageOf,
  staffInBrowser,
  time,
} from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { commentBody } from '../comments/index.js';
import { findVisiblePost, postId } from '../posts/index.js';
import { announceThread } from './live.js';

declare module '../../../core/events.js' {
  interface Events {
    'note.created': Pick<StaffNote, 'id' | 'post_id' | 'body'>;
    'note.deleted': Pick<StaffNote, 'id'>;
  }
}

@Entity('staff_notes')
export class StaffNote {
  @PrimaryGeneratedColumn() id!: number;
  @Column('int') post_id!: number;
  @Column('int', { nullable: true }) author_id!: number | null;
  @Column('text') body!: string;
  @Column('timestamptz') created_at!: Date;
}

export const Note = z.object({
  id: z.int(),
  post_id: z.int(),
  author: authorWithRole,
  body: z.string(),
  created_at: time,
});
export type NoteRow = z.input<typeof Note> & StaffNote;

export const selectNotes = sql`SELECT n.*, ${authorWithId('n.author_id')} AS author FROM staff_notes n`;

export const createNote = operation({
  name: 'note_create',
  summary: 'Write an internal note in a thread. Only staff in a browser see it.',
  route: 'POST /posts/:post_id/notes',
  access: staffInBrowser,
  effect: 'create',
  input: (limits) =>
    z.object({ post_id: postId, body: commentBody(limits), idempotency_key: idempotencyKey(limits) }),
  output: Note,
  run: (context, { post_id, body, idempotency_key: key }) =>
    context.transaction(async (tx) => {
      await findVisiblePost(tx, post_id);
      const note = { post_id, body, author_id: tx.actor.user.id, created_at: new Date() };
      const { id } = await createOnce(
        tx,
        { operation: 'note_create', key, content: [post_id, body] },
        async () => {
          const saved = await tx.db.orm.save(StaffNote, note);
          await tx.emit('note.created', saved);
          return saved.id;
        },
      );
      await announceThread(tx, post_id);
      return tx.db.one<NoteRow>(sql`${selectNotes} WHERE n.id = ${id}`);
    }),
});

export const listNotes = operation({
  name: 'note_list',
  summary: "A thread's internal notes, oldest first.",
  route: 'GET /posts/:post_id/notes',
  access: staffInBrowser,
  effect: 'read',
  input: z.object({ post_id: postId, ...pageArguments }),
  output: pageOf(Note),
  async run(context, { post_id, ...paging }) {
    await findVisiblePost(context, post_id);
    return fetchPage<NoteRow>(context, paging, {
      select: selectNotes,
      where: sql`n.post_id = ${post_id}`,
      order: orderBy('notes', 'ASC', { 'n.id': 'int' }),
    });
  },
});

export const deleteNote = operation({
  name: 'note_delete',
  summary: 'Erase an internal note. For its author and administrators.',
  route: 'DELETE /notes/:note_id',
  access: staffInBrowser,
  effect: 'delete',
  input: z.object({ note_id: id }),
  output: done,
  run: (context, { note_id }) =>
    context.transaction(async (tx) => {
      const { user } = tx.actor;
      const note = await tx.db.orm.findOneBy(StaffNote, { id: note_id });
      if (!note) throw new NotFound('posts:no_note');
      if (note.author_id !== user.id && !hasRole(user, 'admin')) throw new Forbidden('posts:not_your_note');
      await tx.db.orm.delete(StaffNote, note_id);
      await tx.emit('note.deleted', note);
      if (note.author_id) await forgetReceipts(tx, note.author_id, ['note_create'], note_id);
      await announceThread(tx, note.post_id);
      return { ok: true };
    }),
});
