import type { Context } from '../../../core/index.js';
import type { Arriving } from './plan.js';

/** The embedded database has one session, so the site's readers wait for as long as a transaction takes. */
const TURN_MS = { embedded: 120, postgres: 2000 };
const FEWEST_ROWS = 20;
const MOST_ROWS = 5000;

/** About how many comments would take as long to write. */
function rowsIn({ post, comments, recognized }: Arriving): number {
  const writings = post ? [post, ...comments] : comments;
  const own = post ? 2 + post.votes / 5 : 0;
  const rows = writings.reduce((sum, { body, likes }) => sum + 1 + body.length / 1000 + likes / 5, own);
  return recognized ? rows / 3 : rows;
}

/** Learns how much one transaction can write on this machine in its time. */
export class Pace {
  rows: number;

  constructor(private readonly kind: Context['databaseKind']) {
    this.rows = Math.round(TURN_MS[kind] / 3);
  }

  /** Takes the next transaction's threads from the queue: one at least. */
  take(queue: Arriving[]): Arriving[] {
    let rows = 0;
    const past = queue.findIndex((thread) => (rows += rowsIn(thread)) > this.rows);
    return queue.splice(0, past < 0 ? queue.length : Math.max(past, 1));
  }

  learn(threads: Arriving[], milliseconds: number): void {
    const written = Math.min(
      threads.reduce((sum, thread) => sum + rowsIn(thread), 0),
      this.rows,
    );
    const fitting = (written * TURN_MS[this.kind]) / milliseconds;
    // Neither the small rest of a batch, nor threads that are here already, show how long new ones take.
    const isTelling = fitting >= this.rows && !threads.some(({ recognized }) => recognized);
    if (milliseconds < TURN_MS[this.kind] && !isTelling) return;
    this.rows = Math.round(Math.min(Math.max(fitting, FEWEST_ROWS), 1.5 * this.rows, MOST_ROWS));
  }
}
