import type { Actions } from '@sveltejs/kit';
import type { ShownPoll } from '$backend/features/forum/polls/index';
import type { EditTools } from './changes';
import type { Fields } from './fields';
import { submit } from './page';

interface TypedPoll {
  question: string;
  choices: string[];
  multiple: boolean;
  closes_at?: string;
}

const endOf = (day: string): string | undefined => (day ? `${day}T23:59:59Z` : undefined);

/** The poll of a new post, if its writer began one. */
export function pollIn(form: Fields): TypedPoll | undefined {
  const [question, choices] = [form.text('question'), form.text('choices')];
  if (!(question + choices).trim()) return undefined;
  return {
    question,
    choices: choices.split('\n'),
    multiple: form.checked('multiple'),
    closes_at: endOf(form.text('closes_at')),
  };
}

/** The poll with what the form changed in it, or nothing if it changed none of that. */
export function changedPoll({ changes }: EditTools, poll?: ShownPoll): TypedPoll | undefined {
  const stored = {
    question: poll?.question ?? '',
    choices: poll?.results.map(({ choice }) => choice).join('\n') ?? '',
    multiple: poll?.multiple ?? false,
    closes_at: poll?.closes_at?.slice(0, 10) ?? '',
  };
  const changed = changes(stored);
  if (Object.keys(changed).length === 0) return undefined;
  const { choices, closes_at, ...rest } = { ...stored, ...changed };
  return {
    ...rest,
    choices: choices.split('\n'),
    closes_at: 'closes_at' in changed ? endOf(closes_at) : (poll?.closes_at ?? undefined),
  };
}

export const pollActions: Actions = {
  vote: (event) =>
    submit(event, async ({ call, form }) => {
      await call('poll_vote', {
        poll_id: form.text('poll_id'),
        choices: form.checked('retract') ? [] : form.list('choice'),
      });
    }),
  closePoll: (event) =>
    submit(event, async ({ call, form }) => {
      await call('poll_close', form.pick('poll_id'));
    }),
  deletePoll: (event) =>
    submit(event, async ({ call, form }) => {
      await call('poll_delete', form.pick('poll_id'));
    }),
};
