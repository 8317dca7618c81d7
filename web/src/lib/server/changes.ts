// A form sends each field with what it held before. Only the difference is applied, to what is stored now.
import type { RequestEvent } from '@sveltejs/kit';
import type { Conflict } from '$lib/forms/outcome';
import { refusalOf, SentBack } from './bridge';
import { submit, type ActionTools } from './page';

type Stored = Record<string, string | number | boolean | null | undefined | readonly string[]>;

type Changes<Now extends Stored> = {
  [Name in keyof Now]?: Now[Name] extends boolean
    ? boolean
    : Now[Name] extends readonly string[]
      ? string[]
      : string;
};

export type EditTools = ActionTools & {
  /** Given what is stored under each field's name: the touched fields, merged with that. A conflict sends the form back. */
  changes: <Now extends Stored>(now: Now) => Changes<Now>;
};

const MOST_TRIES = 3;

/** `submit`, for a form that edits something. The work reads what is stored, and writes its `changes`. */
export const edit = <Result extends object | undefined = undefined>(
  event: RequestEvent,
  work: (tools: EditTools) => Promise<Result> | Promise<void>,
): ReturnType<typeof submit<Result>> =>
  submit(event, (tools) =>
    inTurn(event.url.pathname, async () => {
      for (let tries = 1; ; tries++) {
        try {
          return (await work({ ...tools, changes: (now) => changesIn(tools, now) })) as Result;
        } catch (thrown) {
          // A newer version came between the reading and the writing. The knowledge endpoints say so in camel case.
          const { current_version, currentVersion } = refusalOf(thrown, event).details ?? {};
          if (!(current_version ?? currentVersion) || tries === MOST_TRIES) throw thrown;
        }
      }
    }),
  );

const turns = new Map<string, Promise<unknown>>();

/** Of two who save one page at the same moment, the second reads what the first wrote. */
async function inTurn<Result>(path: string, work: () => Promise<Result>): Promise<Result> {
  const turn = (turns.get(path) ?? Promise.resolve()).then(work, work);
  turns.set(path, turn);
  try {
    return await turn;
  } finally {
    if (turns.get(path) === turn) turns.delete(path);
  }
}

function changesIn<Now extends Stored>(tools: ActionTools, stored: Now): Changes<Now> {
  const { form, translate } = tools;
  const changes: Stored = {};
  const conflicts: Record<string, Conflict> = {};
  for (const [name, now] of Object.entries(stored)) {
    if (typeof now === 'boolean') {
      if (form.checked(name) !== form.checked(`_was.${name}`)) changes[name] = form.checked(name);
    } else if (typeof now === 'object' && now) {
      const { added, removed } = form.listChange(name);
      if (added.length + removed.length > 0)
        changes[name] = [...new Set([...now.filter((item) => !removed.includes(item)), ...added])];
    } else if (form.touched(name)) {
      const merged = merge(tools, name, String(now ?? ''));
      if (merged.clashes.length > 0) conflicts[name] = merged;
      changes[name] = withLineEndingsOf(String(now ?? ''), merged.value);
    }
  }
  if (Object.keys(conflicts).length > 0)
    throw new SentBack({ code: 'CONFLICT', status: 409, message: translate('site:conflict'), conflicts });
  return changes as Changes<Now>;
}

function merge({ form, mergeTexts }: ActionTools, name: string, stored: string): Conflict {
  const [before, mine, theirs] = [form.text(`_was.${name}`), form.text(name), stored.replace(/\r\n?/g, '\n')];
  if (form.isLong(name)) {
    const { text, clashes } = mergeTexts(before, mine, theirs);
    return { was: theirs, value: text, clashes };
  }
  const agrees = [before, mine].some((text) => text.trim() === theirs.trim());
  return { was: theirs, value: mine, clashes: agrees ? [] : [{ mine, theirs }] };
}

/** A browser knows one line ending. Each line gets back the one that it was stored with. */
function withLineEndingsOf(stored: string, text: string): string {
  if (!stored.includes('\r')) return text;
  const [old, endings, lines] = [stored.split(/\r\n?|\n/), stored.match(/\r\n?|\n/g) ?? [], text.split('\n')];
  const firstEdited = lines.findIndex((line, at) => line !== old[at]);
  const endingOf = (at: number): string | undefined =>
    endings[
      firstEdited < 0 || at <= firstEdited ? at : Math.max(firstEdited, at + old.length - lines.length)
    ];
  return lines
    .map((line, at) => (at === lines.length - 1 ? line : line + (endingOf(at) ?? endings[0])))
    .join('');
}
