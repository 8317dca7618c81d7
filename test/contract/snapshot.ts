import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { root } from '../support/programs.js';
import type { Site } from '../support/site.js';

export const PARTS = ['tools', 'openapi', 'commands', 'settings'] as const;
export type Contract = Record<(typeof PARTS)[number], Record<string, object>>;

const fileOf = (part: string) => join(root, 'contract', `${part}.json`);
const built = (path: string) => import(join(root, 'dist/backend', path));

/** Wording is no part of the contract. A property that is named `description` is an object, and stays. */
const withoutWording = (value: unknown) =>
  JSON.parse(JSON.stringify(value), (key, item) =>
    ['description', 'summary', 'title'].includes(key) && typeof item === 'string' ? undefined : item,
  );

async function readTools(site: Site) {
  const owner = await site.admin();
  const { slug: org } = await owner.call('organization_create', { name: 'Contract' });
  const { slug } = await owner.call('collection_create', { org, name: 'Contract' });
  const grant = { org, name: 'contract', classifications: ['public'] };
  const { token } = await owner.call('organization_token_create', { ...grant, scopes: ['read', 'write', 'approve'] });
  const { token: key } = await owner.call('connection_key_create', { ...grant, slug });
  const doors = { '/mcp': await owner.token(), '/mcp/team': await owner.token('triage'), '/mcp/public': '', '/mcp/knowledge': token, '/mcp/collection': key, '/mcp/kb': token, '/mcp/kb/{slug}': token };

  const tools = {};
  for (const [path, credential] of Object.entries(doors)) {
    const agent = await site.agent(path.replace('{slug}', slug), credential);
    for (const tool of agent.tools) tools[`${path} ${tool.name}`] = tool;
    await agent.client.close();
  }
  return tools;
}

async function readRoutes(site: Site) {
  const { paths } = await (await fetch(`${site.url}/api/v1/openapi.json`)).json();
  return Object.fromEntries(
    Object.keys(paths).flatMap((path) => Object.keys(paths[path]).map((method) => [`${method.toUpperCase()} ${path}`, paths[path][method]])),
  );
}

function describeCommands(command: Command, name = command.name()): [string, object][] {
  const own = {
    arguments: command.registeredArguments.map(({ required }) => (required ? 'required' : 'optional')),
    options: command.options.map(({ long, required, mandatory }) => ({ long, takesValue: required, mandatory })),
  };
  return [[name, own], ...command.commands.flatMap((child) => describeCommands(child, `${name} ${child.name()}`))];
}

/** What a caller can see of this build, wording included. */
export async function readContract(site: Site): Promise<Contract> {
  const [{ program }, { listSettings }] = await Promise.all([built('cli/program.js'), built('platform/config/index.js')]);
  return {
    tools: await readTools(site),
    openapi: await readRoutes(site),
    commands: Object.fromEntries(describeCommands(program)),
    settings: Object.fromEntries(listSettings().map(({ section, name, ...setting }) => [`${section}.${name}`, setting])),
  };
}

export const asSnapshot = (contract: Contract): Contract => withoutWording(contract);

export const readSnapshot = () =>
  Object.fromEntries(PARTS.map((part) => [part, JSON.parse(readFileSync(fileOf(part), 'utf8'))])) as Contract;

/** One line for each tool, route, command and setting, so that a diff names what changed. */
export function writeSnapshot(snapshot: Contract) {
  for (const part of PARTS) {
    const lines = Object.entries(snapshot[part]).map(([name, value]) => `${JSON.stringify(name)}: ${JSON.stringify(value)}`);
    writeFileSync(fileOf(part), `{\n${lines.sort().join(',\n')}\n}\n`);
  }
}
