// Every operation, tool and page, as requests about given things. They are read from the source, so a new one is among them.
import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { root, type Person } from '../support/index.js';
import { readOperations, type Described } from './generated-arguments.js';

/** By the name of an argument, or of a part of an address: the values to try for it. */
export type Things = Record<string, unknown[]>;

export interface Door {
  name: string;
  /** Tells it from the others of its name, whatever the things are. */
  label: string;
  writes: boolean;
  knock: (person: Person) => Promise<string>;
}

const BLANK = { integer: 2 ** 31 - 1, boolean: true, array: [], object: {} };

/** The required arguments, and then each other value of any argument that `things` has. */
function argumentsFor({ properties, required }: Described['schema'], things: Things) {
  const least = Object.fromEntries(
    required.map((name) => [
      name,
      properties[name].enum?.[0] ?? things[name]?.[0] ?? BLANK[properties[name].type] ?? 'nothing',
    ]),
  );
  const others = Object.keys(properties).flatMap((name) =>
    (things[name] ?? [])
      .filter((value) => properties[name].enum?.includes(value) ?? true)
      .map((value, index) => [`${name} ${index}`, { ...least, [name]: value }] as const)
      .slice(required.includes(name) && !properties[name].enum ? 1 : 0),
  );
  return [['', least] as const, ...others];
}

async function answerOf(response: Response) {
  const endless = response.headers.get('content-type')?.includes('event-stream');
  const body = await (endless ? response.body?.cancel() : response.text());
  const named = ['location', 'content-disposition'].map((name) => response.headers.get(name) ?? '');
  return `${response.status} ${named.join(' ')} ${body ?? ''}`;
}

export const operationDoors = (things: Things): Door[] =>
  readOperations().flatMap(({ name, effect, schema, takesFile }) =>
    argumentsFor(schema, things).map(([variant, args]) => ({
      name,
      label: `${name} ${variant}`,
      writes: effect !== 'read',
      knock: async (person) => answerOf(await person.send(name, args, takesFile ? 'text' : undefined)),
    })),
  );

/** The tools of an MCP endpoint, as this token lists them. */
export async function toolDoors(path: string, lister: Person, things: Things): Promise<Door[]> {
  const ask = (person: Person, method: string, params = {}) =>
    person.fetch(path, { method: 'POST', body: JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }) });
  const { tools } = (await (await ask(lister, 'tools/list')).json()).result;
  return tools.flatMap(({ name, inputSchema, annotations }) =>
    argumentsFor({ properties: {}, required: [], ...inputSchema }, things).map(([variant, args]) => ({
      name: `${path} ${name}`,
      label: `${path} ${name} ${variant}`,
      writes: !annotations.readOnlyHint,
      knock: async (person) => answerOf(await ask(person, 'tools/call', { name, arguments: args })),
    })),
  );
}

/** `queries` are tried on the routes that match their pattern. */
export function pageDoors(parts: Things, queries: [RegExp, string][], more: string[]): Door[] {
  const routes = readdirSync(join(root, 'web/src/routes'), { recursive: true, encoding: 'utf8' })
    .filter((file) => /\+(page\.|server\.)/.test(file))
    .map((file) => `/${dirname(file)}`.replace(/\/\(\w+\)|\/\.$/g, '') || '/');
  const PART = /\[(?:\.\.\.)?(\w+)[^\]]*\]/;
  const filled = (path: string): string[] => {
    const name = PART.exec(path)?.[1];
    return name
      ? (parts[name] ?? ['nothing']).flatMap((value) => filled(path.replace(PART, String(value))))
      : [path];
  };
  return [...new Set(routes), ...more].flatMap((route) =>
    filled(route)
      .flatMap((path) => [
        path,
        ...queries.flatMap(([on, query]) => (on.test(route) ? `${path}?${query}` : [])),
      ])
      .map((path, index) => ({
        name: route,
        label: `${route} ${index}`,
        writes: false,
        knock: async (person) => answerOf(await person.fetch(path)),
      })),
  );
}
