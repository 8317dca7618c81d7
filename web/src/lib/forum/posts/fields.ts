// How the site shows the triage fields. Every form, filter, history line and list of facts reads this table.
import type { TriageName as AnyName, TriageResults } from '$backend/features/forum/posts/triage-fields';
import type { Result } from '$lib/api';
import { t } from '$lib/i18n';
import type { Option } from '$lib/ui/types';
import { spaceNamed } from '$lib/forum/spaces/spaces';
import type words from '../../../../../config/locales/en/fields.json';
import { priorityNames } from './labels';
import { milestoneLink } from './links';

/** A move can show a post to more people, so the space has controls of its own. */
type TriageName = Exclude<AnyName, 'space'>;

export type TeamChoices = Result<'moderation_choices'>;

interface Look {
  control: 'select' | 'text' | 'date' | 'checkbox';
  /** Its key in the triage inbox. */
  shortcut?: string;
  /** Its fixed values, whose words are `site:<name>.<value>`. */
  values?: string[];
  /** The values to offer, where they differ from site to site. */
  offered?: (choices: TeamChoices) => string[];
  link?: (value: string) => string;
}

const LOOKS = {
  priority: { control: 'select', shortcut: 'p', values: priorityNames },
  assignee: {
    control: 'select',
    shortcut: 'a',
    offered: ({ staff }) => staff,
    link: (name) => `/u/${encodeURIComponent(name)}`,
  },
  milestone: { control: 'text', shortcut: 'm', offered: ({ milestones }) => milestones, link: milestoneLink },
  needs_info: { control: 'checkbox' },
  triaged: { control: 'checkbox' },
} satisfies Record<TriageName, Look>;

/** Beside its label and history lines, a box has words for "no", and a filter that is typed has a hint. */
type WordsOf<Name extends TriageName, Declared = (typeof LOOKS)[Name]> =
  | Name
  | `${Name}.${'set' | 'cleared'}`
  | (Declared extends { control: 'checkbox' }
      ? `${Name}.false`
      : Declared extends { values: string[] }
        ? never
        : `${Name}.hint`);
type Worded<Words extends Record<{ [Name in TriageName]: WordsOf<Name> }[TriageName], string>> = keyof Words;

export type ShownField = Look & { name: TriageName & Worded<typeof words> };

export const triageFields = Object.entries(LOOKS).map(([name, look]) => ({ ...look, name }) as ShownField);

export const triageField = (name: string): ShownField | undefined =>
  triageFields.find((field) => field.name === name);

/** What a post holds in a field, as a form would send it. */
export function textOf(post: TriageResults, { name, control }: ShownField): string {
  const value = post[name] ?? (control === 'select' ? 'none' : '');
  return typeof value === 'object' ? value.username : String(value);
}

/** The words for a value of any field of a post. */
export function wordsFor(name: string, value: string): string {
  if (value === 'none') return t('fields:none');
  if (name === 'space') return spaceNamed(value)?.name ?? value;
  if (triageField(name)?.control === 'checkbox')
    return t(`fields:${name}${value === 'true' ? '' : '.false'}`);
  return name === 'kind' || name === 'status' || triageField(name)?.values
    ? t(`site:${name}.${value}`)
    : value;
}

export const optionsFor = (name: string, values: string[]): Option[] =>
  [...new Set(values)].map((value) => ({ value, label: wordsFor(name, value) }));

/** All that a field can be set to, if that is a list. Without `choices`, only a fixed one. */
export function valuesOf(
  { control, values, offered }: ShownField,
  choices?: TeamChoices,
): string[] | undefined {
  if (control === 'checkbox') return ['true', 'false'];
  const listed = values ?? (choices && offered?.(choices));
  return listed && [...listed, 'none'];
}

export const textsOf = (post: TriageResults): Record<string, string> =>
  Object.fromEntries(triageFields.map((field) => [field.name, textOf(post, field)]));
