import fc from 'fast-check';
import { toJsonSchema } from '../../dist/backend/core/index.js';
import { loadConfig } from '../../dist/backend/platform/config/index.js';
import { features } from '../../dist/backend/server/features.js';

/** Every operation, with the schema of its arguments under the default limits. */
export const readOperations = () =>
  features
    .flatMap(({ operations }) => operations)
    .map(({ input, ...rest }) => ({
      ...rest,
      input: typeof input === 'function' ? input(loadConfig({}).limits) : input,
    }))
    .map(({ name, route, effect, upload, input }) => ({
      name: name as string,
      effect,
      forPages: route === 'page',
      takesFile: Boolean(upload),
      accepts: (args: unknown) => input.safeParse(args).success,
      inPath: [...route.matchAll(/[:*](\w+)/g)].map(([, parameter]) => parameter) as string[],
      schema: {
        properties: {},
        required: [],
        ...toJsonSchema(input, 'input'),
      },
    }));

export type Described = ReturnType<typeof readOperations>[number];

// None of these is the address of a server, so no operation is sent anywhere.
const AWKWARD = [
  'a',
  ' ',
  "'; --",
  '%_\\',
  '<script>',
  '../..',
  '数据库连接',
  '🚀',
  '"',
  '-x',
  '{{count}}',
  '$t(a)',
  '__proto__',
  '---\na: [',
  '\u202e',
  'a/b.md',
];

const text = ({ minLength = 0, maxLength = 300 }) =>
  fc.oneof(
    fc.constantFrom(...AWKWARD),
    fc.string({ unit: 'grapheme', minLength, maxLength: Math.min(maxLength, 30) }),
    fc.constant('x'.repeat(maxLength)),
  );

/** Values that fit a schema. `known` gives, by an argument's name, values that exist on the site. */
export function fitting(schema, known: Record<string, unknown[]>, name = ''): fc.Arbitrary<unknown> {
  const made = ((): fc.Arbitrary<unknown> => {
    if (schema.enum) return fc.constantFrom(...schema.enum);
    if (schema.anyOf) return fc.oneof(...schema.anyOf.map((option) => fitting(option, known)));
    switch ([schema.type].flat()[0]) {
      case 'object': {
        const fields = Object.entries(schema.properties ?? {}).map(([field, inner]) => [
          field,
          fitting(inner, known, field),
        ]);
        return fc.record(Object.fromEntries(fields), { requiredKeys: schema.required ?? [] });
      }
      case 'array':
        return fc.array(fitting(schema.items, known), {
          minLength: schema.minItems ?? 0,
          maxLength: Math.min(schema.maxItems ?? 3, 3),
        });
      case 'integer':
      case 'number': {
        const { minimum = -(2 ** 53) + 1, maximum = 2 ** 53 - 1 } = schema;
        return fc.constantFrom(
          minimum,
          maximum,
          Math.max(minimum, 1),
          Math.min(Math.max(minimum, 2), maximum),
        );
      }
      case 'boolean':
        return fc.boolean();
      case 'null':
        return fc.constant(null);
      default:
        return text(schema);
    }
  })();
  return known[name] && !schema.enum
    ? fc.oneof({ arbitrary: fc.constantFrom(...known[name]), weight: 6 }, made)
    : made;
}

const junk = fc.oneof(
  fc.constantFrom(
    null,
    '',
    true,
    -1,
    0,
    1.5,
    2 ** 31,
    1e300,
    [],
    {},
    [[]],
    [null],
    'a\0b',
    '\ud800',
    '[1',
    '0000-00-00',
    '9999-12-31',
    'x'.repeat(3000),
  ),
  fc.jsonValue({ maxDepth: 2 }),
);

/** Fitting arguments, one of which has been replaced by anything at all. */
export const mangled = (schema, known: Record<string, unknown[]>) =>
  fc
    .tuple(fitting(schema, known), fc.constantFrom('unknown', ...Object.keys(schema.properties)), junk)
    .map(([args, field, value]) => ({ ...(args as object), [field]: value }));
