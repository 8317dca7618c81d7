import { isDeepStrictEqual } from 'node:util';
import { PARTS, type Contract } from './snapshot.js';

const optionsOf = (schema) => schema.anyOf ?? schema.oneOf ?? [schema.type].flat().map((type) => ({ ...schema, type }));
const holds = (wide, narrow) => !wide.type || wide.type === narrow.type || (wide.type === 'number' && narrow.type === 'integer');

function* nested(compare, before, now, at: string) {
  for (const name in before.properties) {
    if (now.properties?.[name]) yield* compare(before.properties[name], now.properties[name], `${at}.${name}`);
    else yield `${at}.${name} is gone`;
  }
  if (before.items && now.items) yield* compare(before.items, now.items, `${at}[]`);
}

function* limitBreaks(before, now, at: string) {
  for (const key of ['minimum', 'minLength', 'minItems']) if (now[key] > (before[key] ?? -Infinity)) yield `${at} has a higher ${key}`;
  for (const key of ['maximum', 'maxLength', 'maxItems']) if (now[key] < (before[key] ?? Infinity)) yield `${at} has a lower ${key}`;
  for (const key of ['pattern', 'format']) if (now[key] && now[key] !== before[key]) yield `${at} has another ${key}`;
  if (now.enum && !before.enum?.every((value) => now.enum.includes(value))) yield `${at} takes fewer values`;
  if ('default' in before && !isDeepStrictEqual(before.default, now.default)) yield `${at} has another default`;
  for (const name of now.required ?? []) if (!before.required?.includes(name)) yield `${at}.${name} is now required`;
  yield* nested(argumentBreaks, before, now, at);
}

/** An argument must go on taking all that it took. Each shape is held to its nearest. */
function* argumentBreaks(released, current, at: string) {
  for (const before of optionsOf(released)) {
    const [fewest = [`${at} no longer takes ${before.type}`]] = optionsOf(current)
      .filter((option) => holds(option, before))
      .map((now) => [...limitBreaks(before, now, at)])
      .sort((a, b) => a.length - b.length);
    yield* fewest;
  }
}

function* shapeBreaks(before, now, at: string) {
  for (const name of before.required ?? []) {
    if (now.properties?.[name] && !now.required?.includes(name)) yield `${at}.${name} may now be left out`;
  }
  yield* nested(resultBreaks, before, now, at);
}

/** A result must go on giving all that it gave, and nothing of another type. Each shape is held to its nearest. */
function* resultBreaks(released, current, at: string) {
  for (const now of optionsOf(current)) {
    const [fewest = [`${at} may now be ${now.type}`]] = optionsOf(released)
      .filter((option) => holds(option, now))
      .map((before) => [...shapeBreaks(before, now, at)])
      .sort((a, b) => a.length - b.length);
    yield* fewest;
  }
}

const bodyOf = (message) => Object.values<{ schema: object }>(message?.content ?? {})[0]?.schema ?? { type: 'object' };

const parametersOf = ({ parameters }) => ({
  type: 'object',
  properties: Object.fromEntries(parameters.map(({ name, schema }) => [name, schema])),
  required: parameters.filter(({ required }) => required).map(({ name }) => name),
});

const RULES = {
  *tools(before, now, at: string) {
    yield* argumentBreaks(before.inputSchema, now.inputSchema, `${at} arguments`);
    yield* resultBreaks(before.outputSchema, now.outputSchema, `${at} result`);
  },
  *openapi(before, now, at: string) {
    if (before.operationId !== now.operationId) yield `${at} has another operationId`;
    if (before.security.some((way) => !now.security.some((kept) => isDeepStrictEqual(way, kept)))) yield `${at} admits fewer callers`;
    yield* argumentBreaks(parametersOf(before), parametersOf(now), `${at} parameters`);
    yield* argumentBreaks(bodyOf(before.requestBody), bodyOf(now.requestBody), `${at} body`);
    yield* resultBreaks(bodyOf(before.responses[200]), bodyOf(now.responses[200]), `${at} result`);
  },
  *commands(before, now, at: string) {
    const required = ({ arguments: all }) => all.filter((kind) => kind === 'required').length;
    if (required(now) > required(before) || now.arguments.length < before.arguments.length) yield `${at} takes other arguments`;
    for (const { long, takesValue } of before.options) {
      if (!now.options.some((option) => option.long === long && option.takesValue === takesValue)) yield `${at} ${long} is gone`;
    }
    for (const { long, mandatory } of now.options) {
      if (mandatory && !before.options.some((option) => option.long === long && option.mandatory)) yield `${at} ${long} is now required`;
    }
  },
  *settings(before, now, at: string) {
    if (before.variable !== now.variable || typeof before.default !== typeof now.default) yield `${at} is set in another way`;
  },
};

/** Each way in which a program written against `released` would stop working. */
export const findBreaks = (released: Contract, current: Contract): string[] =>
  PARTS.flatMap((part) =>
    Object.entries(released[part]).flatMap(([name, before]) =>
      current[part][name] ? [...RULES[part](before, current[part][name], name)] : [`${name} is gone`],
    ),
  );
