import { z } from 'zod';
import { membersInBrowser, operation, text, ValidationFailed } from '../../../core/index.js';
import { translate, type Locale } from '../../../platform/i18n.js';
import { editableOf } from '../../../platform/markdown/index.js';
import {
  findSpace,
  OfferedTag,
  POST_KINDS,
  PostForm,
  spaceArgument,
  type FormField,
} from '../posts/index.js';

/** One line of plain text. An address stays as it is, since the renderer would take a backslash for part of it. */
const asTyped = (line: string): string =>
  line
    .trim()
    .replace(/https?:\/\/[^\s<>]+|[[\\`*_<&~$]/g, (found) => (found.length > 1 ? found : `\\${found}`))
    .replace(/^(?=#+(?: |$)|[>+-])/, '\\')
    .replace(/^(\d+)(?=[.)](?: |$))/, '$1\\');

function asCode(code: string, language: string): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language.toLowerCase().replace(/[^\w+#-]/g, '')}\n${code}\n${fence}`;
}

/** Code that was left open would swallow the next heading. */
function closed(markdown: string): string {
  const last = editableOf(markdown).content?.at(-1);
  return last?.type === 'codeBlock' && last.sign ? `${markdown}\n${last.sign}` : markdown;
}

function answerTo(field: FormField, given: string[], locale: Locale): string {
  const typed = given.join('\n').replace(/^\n+/, '').trimEnd();
  // Such as the "1. 2. 3." that a field starts with.
  if (
    !typed.trim() ||
    (typed.trim() === field.value.trim() && field.type === 'long' && !/\p{L}/u.test(typed))
  )
    return '';
  if (field.type === 'long') return field.code ? asCode(typed, field.code) : closed(typed);
  if (field.type !== 'checkboxes') return given.map(asTyped).join(', ');
  if (field.options.length === 0) return translate(locale, 'forms:yes');
  return [...new Set([...field.options, ...given])]
    .map((option) => `- [${given.includes(option) ? 'x' : ' '}] ${option}`)
    .join('\n');
}

export const fillForm = operation({
  name: 'form_fill',
  summary: 'The body and tags of a post, from the answers to its form.',
  route: 'page',
  access: membersInBrowser,
  effect: 'read',
  input: (limits) =>
    z.object({
      space: spaceArgument,
      kind: z.enum(POST_KINDS),
      answers: z
        .array(
          z.object({
            id: text(100),
            value: text(limits.body_characters).default(''),
            label: text(300).optional().describe('Its heading, should the form have lost the field.'),
          }),
        )
        .max(2000),
    }),
  output: z.object({ body: z.string(), tags: z.array(z.string()) }),
  async run(context, { space, kind, answers }) {
    const { db, locale } = context;
    const { id: space_id } = await findSpace(context, space);
    const { fields = [], tags = [] } = (await db.orm.findOneBy(PostForm, { space_id, kind })) ?? {};
    const givenTo = (id: string): string[] =>
      answers.filter((answer) => answer.id === id && answer.value).map(({ value }) => value);

    const sections = fields.map((field) => ({ field, answer: answerTo(field, givenTo(field.id), locale) }));
    const faults = sections
      .filter(
        ({ field: { id, required, required_options }, answer }) =>
          (required && !answer) || required_options.some((option) => !givenTo(id).includes(option)),
      )
      .map(({ field: { id, label } }) => ({
        field: `answer-${id}`,
        key: 'forms:required',
        params: { label },
      }));
    if (faults.length > 0) throw new ValidationFailed(faults);

    // The form may have lost a field while its answer was written.
    const orphans = [...new Map(answers.map(({ id, label }) => [id, label || id]))].filter(
      ([id]) => !fields.some((field) => field.id === id),
    );
    const body = [
      ...sections.map(({ field, answer }) => [field.label, answer] as const),
      ...orphans.map(([id, label]) => [label, closed(givenTo(id).join('\n').trim())] as const),
    ].flatMap(([label, answer]) => (answer ? `### ${asTyped(label)}\n\n${answer}` : []));
    const reserved = await db.orm.findBy(OfferedTag, { reserved: true });
    return {
      body: body.join('\n\n'),
      tags: tags.filter((tag) => !reserved.some(({ name }) => name === tag)),
    };
  },
});
