import { inRest, type McpEndpoint } from '../../core/index.js';
import type { Tool } from '../mcp/tools.js';
import { callersOf, routeLine } from './callers.js';
import { code, prose, table, type ReferencePage, type Words } from './markup.js';
import { argumentTable, resultOutline } from './schemas.js';

export function toolPage(
  words: Words,
  { path, reach, instructions, resources, anonymous }: McpEndpoint,
  tools: Tool[],
): ReferencePage {
  const address = path.replace(/:(\w+)/g, '{$1}');
  const credentials = reach.map((name) => words(`credential_${name}`)).join(words('or'));
  const overview = tools.map(({ listing: { name, title }, operation }) => [
    `[${code(name)}](#${name.toLowerCase()})`,
    prose(title),
    words(`effect_${operation.effect}`),
  ]);
  const templates = resources?.templates.map(({ uriTemplate, name, description }) => [
    code(uriTemplate),
    prose(description ?? name),
  ]);
  return {
    name: path.slice(1).replace(/\W+/g, '-'),
    title: words('tools_title', { address }),
    blocks: [
      words(anonymous ? 'tools_lead_public' : 'tools_lead', {
        address: code(address),
        count: tools.length,
        credentials,
      }),
      table([words('tool'), words('purpose'), words('effect')], overview),
      `## ${words('instructions')}`,
      prose(instructions).replace(/^/gm, '> ').replaceAll('\n', '\n>\n'),
      ...(templates ? [`## ${words('resources')}`, table(['URI', words('notes')], templates)] : []),
      ...tools.flatMap(({ listing, operation }) => [
        `## ${listing.name}`,
        prose(listing.description),
        callersOf(words, operation.access) +
          (inRest(operation) ? ` ${words('also_rest', { route: code(routeLine(operation)) })}` : ''),
        argumentTable(words, listing.inputSchema),
        resultOutline(words, listing.outputSchema),
      ]),
    ],
  };
}
