import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { FEATURES, placeOf, ROOMS } from './rooms.js';

/** A table belongs to the room that declares its entity. These have none, and are known by their names. */
const WITHOUT_ENTITY = [
  [/^memberships$/, 'people'],
  [/^current_documents$/, 'documents'],
  [/^post_tags$/, 'forum'],
  [/^search_/, 'search'],
  [/^collection_/, 'knowledge'],
  [/^daily_counts$/, 'staff'],
];
const TABLE = /(?:\b(?:FROM|JOIN|INTO|UPDATE|USING)\s+|,\s*(?=\w+\s+[a-z]))(\w+)/g;

const owners = new Map(
  readdirSync(FEATURES, { recursive: true })
    .filter((file) => file.endsWith('.ts'))
    .map((file) => join(FEATURES, file))
    .flatMap((path) =>
      [...readFileSync(path, 'utf8').matchAll(/@Entity\('(\w+)'/g)].map(([, name]) => [
        name,
        placeOf(path).room,
      ]),
    ),
);
const ownerOf = (table) => owners.get(table) ?? WITHOUT_ENTITY.find(([name]) => name.test(table))?.[1];

export const tables = {
  meta: { type: 'problem', schema: [] },
  create(context) {
    const room = placeOf(context.filename)?.room;
    function check(node) {
      for (const [, table] of (node.value.raw ?? node.value).matchAll(TABLE))
        if (ROOMS.indexOf(ownerOf(table)) > ROOMS.indexOf(room))
          context.report({
            node,
            message: `The room ${room} may not use ${table}, a table of ${ownerOf(table)}. Emit an event, or declare a lookup.`,
          });
    }
    const inSql = 'TaggedTemplateExpression[tag.name="sql"] > TemplateLiteral > TemplateElement';
    const inRaw = 'CallExpression[callee.name="raw"] :matches(TemplateElement, Literal[value=type(string)])';
    return room ? { [`${inSql}, ${inRaw}`]: check } : {};
  },
};
