import { Column } from 'typeorm';
import { Conflict, Forbidden, isStaffInBrowser, type Member } from '../../../core/index.js';

/** What posts and comments have in common. */
export abstract class Writing {
  @Column('text') body!: string;
  /** This and `has_hidden_text` are written with the body. */
  @Column('text') excerpt!: string;
  @Column('boolean') has_hidden_text!: boolean;
  @Column('int', { nullable: true }) author_id!: number | null;
  /** The credential that created it. Those that edited it are in the activity. */
  @Column('int', { nullable: true }) credential_id!: number | null;
  @Column('int', { nullable: true }) editor_id!: number | null;
  @Column('boolean') via_agent!: boolean;
  @Column('int') version!: number;
  @Column('int') like_count!: number;
  @Column('timestamptz') created_at!: Date;
  @Column('timestamptz', { nullable: true }) edited_at!: Date | null;
  @Column('timestamptz', { nullable: true }) hidden_at!: Date | null;
  /** Hidden until a moderator approves it. */
  @Column('boolean') held!: boolean;
  /** The sweeps and undos that hide it. */
  @Column('int', { array: true }) sweep_ids!: number[];
  /** A deleted one keeps its row, emptied of text, for the sake of the replies. */
  @Column('timestamptz', { nullable: true }) deleted_at!: Date | null;
}

/** Whether it is on show, and if not, why: it awaits approval, a sweep covers it, or a moderator hid it. */
export type Visibility = 'shown' | 'held' | 'swept' | 'hidden';

export function visibilityOf({ hidden_at, held, sweep_ids }: Writing): Visibility {
  if (!hidden_at) return 'shown';
  if (held) return 'held';
  return sweep_ids.length > 0 ? 'swept' : 'hidden';
}

export const isHidden = ({ hidden_at }: Pick<Writing, 'hidden_at'>): boolean => hidden_at !== null;

export function checkAuthorOrStaff(actor: Member, writing: Writing): void {
  if (writing.author_id !== actor.user.id && !isStaffInBrowser(actor)) throw new Forbidden('posts:not_yours');
}

export function checkEditable({ user }: Member, writing: Writing): void {
  if (writing.author_id !== user.id) throw new Forbidden('posts:not_author');
  if (writing.deleted_at) throw new Conflict('posts:deleted');
  if (isHidden(writing)) throw new Forbidden('posts:hidden');
}
