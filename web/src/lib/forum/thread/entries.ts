import type { Happening, Thread, ThreadComment, ThreadNote } from './types';

export type Entry = { key: string; at: string } & (
  { comment: ThreadComment } | { note: ThreadNote } | { happenings: [Happening, ...Happening[]] }
);

export const badgesOf = (
  { badges }: Thread,
  { author }: Pick<ThreadComment, 'author'>,
): string[] | undefined =>
  author && Object.hasOwn(badges, author.username) ? badges[author.username] : undefined;

const ONE_GO_MS = 60_000;

const inOneGo = (a: Happening, b: Happening): boolean =>
  !a.other &&
  !b.other &&
  !a.code &&
  !b.code &&
  [a.actor?.id, a.via_agent, a.agent, a.undo, a.reason].join() ===
    [b.actor?.id, b.via_agent, b.agent, b.undo, b.reason].join() &&
  Date.parse(b.at) - Date.parse(a.at) < ONE_GO_MS;

/** A page of a thread from top to bottom. Comments keep their order, whatever dates an import gave them. */
export function entriesOf({ comments, history, notes }: Thread): Entry[] {
  const between: Entry[] = [
    ...history.map((item): Entry => ({ key: item.type + item.id, at: item.at, happenings: [item] })),
    ...notes.map((note) => ({ key: `note${note.id}`, at: note.created_at, note })),
  ].sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
  const entries: Entry[] = [];
  function catchUp(until?: string): void {
    for (let next; (next = between[0]) && (!until || next.at < until); between.shift()) {
      const last = entries.at(-1);
      if (
        last &&
        'happenings' in last &&
        'happenings' in next &&
        inOneGo(last.happenings[0], next.happenings[0])
      )
        last.happenings.push(...next.happenings);
      else entries.push(next);
    }
  }
  for (const comment of comments) {
    catchUp(comment.created_at);
    entries.push({ key: `comment${comment.id}`, at: comment.created_at, comment });
  }
  catchUp();
  return entries;
}
