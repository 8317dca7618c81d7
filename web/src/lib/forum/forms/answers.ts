import type { ShownForm } from '$backend/features/forum/forms/index';
import { Entry } from '$lib/forms/entry.svelte';

export type ShownField = ShownForm['fields'][number];

// These mean something else in the address.
const TAKEN = ['title', 'body', 'tags', 'kind', 'space', 'confidential', 'lang'];

export const hasBoxes = ({ type, multiple }: ShownField): boolean =>
  type === 'checkboxes' || (type === 'choice' && multiple);

export const nameOf = ({ id }: ShownField): string => `answer-${id}`;

/** A box is a control of its own, so that a draft can hold it. */
export const boxesOf = (field: ShownField): { name: string; value: string; label: string }[] =>
  field.options.length === 0
    ? [{ name: `${nameOf(field)}:0`, value: 'true', label: field.label }]
    : field.options.map((value, at) => ({
        name: `${nameOf(field)}:${at}`,
        value,
        label: field.option_labels[at] ?? value,
      }));

/**
 * One entry for each control of every form, by its name, so that choosing another kind or space loses nothing.
 * The address fills a field by its id. It ticks no checkbox, which may be a promise.
 */
export function entriesFor(
  forms: ShownForm[],
  current: () => ShownForm | undefined,
  address: URLSearchParams,
): Map<string, Entry> {
  const controls = forms
    .flatMap(({ fields }) => fields.filter(({ type }) => type !== 'note'))
    .flatMap((field): [string, Entry][] => {
      const asked =
        TAKEN.includes(field.id) || field.type === 'checkboxes'
          ? undefined
          : (address.get(field.id) ?? undefined);
      const start = (): string => current()?.fields.find(({ id }) => id === field.id)?.value ?? '';
      if (!hasBoxes(field)) return [[nameOf(field), new Entry(start, asked)]];
      return boxesOf(field).map(({ name, value }) => [
        name,
        new Entry(
          () => (start() === value ? value : ''),
          asked?.split(',').includes(value) ? value : undefined,
        ),
      ]);
    });
  return new Map(controls);
}
