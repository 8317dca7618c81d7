import { isRecord, withoutNull, type JsonSchema } from '../../core/index.js';
import { code, prose, table, type Words } from './markup.js';

interface Field {
  name: string;
  schema: JsonSchema;
  required: boolean;
}

const itemsOf = ({ items }: JsonSchema): JsonSchema | undefined => (isRecord(items) ? items : undefined);

function fieldsOf(declared: JsonSchema): Field[] {
  const { schema } = withoutNull(declared);
  const { properties = {}, required = [] } = itemsOf(schema) ?? schema;
  return Object.entries(properties).flatMap(([name, field]) =>
    typeof field === 'boolean' ? [] : { name, schema: field, required: required.includes(name) },
  );
}

function typeOf(declared: JsonSchema): string {
  const { schema, nullable } = withoutNull(declared);
  const items = itemsOf(schema);
  const options =
    (schema.anyOf ?? schema.oneOf)?.map(typeOf) ?? [schema.format ?? schema.type ?? 'any'].flat();
  return [...new Set(items ? [`${typeOf(items)}[]`] : options), ...(nullable ? ['null'] : [])].join(' | ');
}

function notesOn(words: Words, declared: JsonSchema): string {
  const schema = { ...withoutNull(declared).schema, ...declared };
  const values = schema.enum ?? itemsOf(schema)?.enum;
  const notes = [
    prose(schema.description),
    values && words('values', { values: values.map((value) => code(String(value))).join(', ') }),
    schema.maxLength && words('max_length', { limit: schema.maxLength }),
    schema.maxItems && words('max_items', { limit: schema.maxItems }),
    schema.default !== undefined && words('default', { value: code(JSON.stringify(schema.default)) }),
  ];
  return notes.filter(Boolean).join(' ');
}

export function argumentTable(words: Words, input: JsonSchema): string {
  const rows = fieldsOf(input).map(({ name, schema, required }) => [
    code(name),
    required ? words('required', { type: typeOf(schema) }) : typeOf(schema),
    notesOn(words, schema),
  ]);
  return rows.length > 0
    ? table([words('argument'), words('type'), words('notes')], rows)
    : words('no_arguments');
}

/** Every field's name in one paragraph, and under it those that need a word. */
export function resultOutline(words: Words, output: JsonSchema): string {
  const names = (schema: JsonSchema): string =>
    fieldsOf(schema)
      .map(({ name, schema: field }) => {
        const inner = names(field);
        return code(itemsOf(withoutNull(field).schema) ? `${name}[]` : name) + (inner && ` (${inner})`);
      })
      .join(', ');
  const notes = (schema: JsonSchema): string[] =>
    fieldsOf(schema).flatMap(({ name, schema: field }) => [
      ...(field.description ? [`- ${code(name)}: ${prose(field.description)}`] : []),
      ...notes(field),
    ]);
  return [words('result', { fields: names(output) }), [...new Set(notes(output))].join('\n')]
    .join('\n\n')
    .trim();
}
