// A GitHub issue form, as it lies in .github/ISSUE_TEMPLATE.
import { parseDocument } from 'yaml';
import { z } from 'zod';
import { Invalid } from '../../../core/index.js';
import type { FormField } from '../posts/index.js';

// All is read as text, so that the version 1.10 stays 1.10, and the option No stays a word.
const words = z.string().default('');
const flag = words.transform((value) => /^(?:true|yes)$/i.test(value));
const orEmpty = <Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.output<z.ZodObject<Shape>>> =>
  z.preprocess((value) => value || {}, z.object(shape));

const TYPES = {
  markdown: 'note',
  input: 'short',
  textarea: 'long',
  upload: 'long',
  dropdown: 'choice',
  checkboxes: 'checkboxes',
} as const;

const Element = z.object({
  type: z.enum(Object.keys(TYPES) as (keyof typeof TYPES)[]),
  id: words,
  attributes: orEmpty({
    label: words,
    description: words,
    placeholder: words,
    value: words,
    render: words,
    default: words,
    multiple: flag,
    options: z
      .array(
        z.union([
          z.string().transform((label) => ({ label, required: false })),
          z.object({ label: z.string(), required: flag }),
        ]),
      )
      .default([]),
  }),
  validations: orEmpty({ required: flag }),
});

const IssueForm = z.object({
  title: words,
  labels: z.union([z.array(z.string()), z.string().transform((list) => list.split(','))]).default([]),
  body: z.array(Element),
});

function fieldOf({ type, id, attributes, validations }: z.output<typeof Element>): FormField {
  const { label, description, placeholder, value, render, multiple, options } = attributes;
  const isNote = type === 'markdown';
  return {
    id,
    type: TYPES[type],
    label,
    description: isNote ? value : description,
    required: validations.required,
    options: options.map((option) => option.label),
    required_options: options.filter(({ required }) => required).map((option) => option.label),
    multiple,
    placeholder,
    value: isNote ? '' : attributes.default ? (options[Number(attributes.default)]?.label ?? '') : value,
    code: render,
  };
}

export function readIssueForm(yaml: string): { title: string; tags: string[]; fields: FormField[] } {
  const document = parseDocument(yaml, { schema: 'failsafe', logLevel: 'error' });
  let content: unknown;
  try {
    if (document.errors[0]) throw document.errors[0];
    content = document.toJS();
  } catch (error) {
    throw new Invalid('yaml', 'forms:bad_yaml', {
      reason: (error as Error).message.split(/:?\n/, 1).join(''),
    });
  }
  const { data, error } = IssueForm.safeParse(content);
  if (data) return { title: data.title, tags: data.labels, fields: data.body.map(fieldOf) };
  const [top, place, ...rest] = error.issues[0]?.path ?? [];
  if (top === 'body' && typeof place === 'number')
    throw new Invalid('yaml', 'forms:bad_element', { number: place + 1, key: rest.join('.') });
  throw new Invalid('yaml', 'forms:no_issue_form');
}
