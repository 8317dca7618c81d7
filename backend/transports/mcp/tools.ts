import type { Tool as ListedTool } from '@modelcontextprotocol/sdk/types.js';
import {
  inputOf,
  titleOf,
  toJsonSchema,
  ValidationFailed,
  type AnyOperation,
  type App,
  type JsonSchema,
  type McpEndpoint,
  type PathParams,
  type ToolAlias,
} from '../../core/index.js';

const LARGEST_INLINE_RESULT = 500_000;

interface ObjectSchema {
  [keyword: string]: unknown;
  type: 'object';
  properties: Record<string, Record<string, never>>;
}

export type ToolListing = ListedTool & {
  title: string;
  inputSchema: ObjectSchema;
  outputSchema: ObjectSchema;
};

export interface Tool {
  operation: AnyOperation;
  listing: ToolListing;
  /** The operation's arguments, from the tool's. */
  translate(given: Record<string, unknown>, params: PathParams): Record<string, unknown>;
  /** A failure, with each wrong argument under the tool's name for it. */
  reword(thrown: unknown): unknown;
}

function aliasedInput(
  { properties = {}, required = [] }: JsonSchema,
  { rename = {}, fix = {} }: ToolAlias,
): JsonSchema {
  const offered = (name: string): boolean => !(name in fix);
  return {
    type: 'object',
    properties: Object.fromEntries(
      Object.entries(properties)
        .filter(([name]) => offered(name))
        .map(([name, schema]) => [rename[name] ?? name, schema]),
    ),
    required: required.filter(offered).map((name) => rename[name] ?? name),
  };
}

function toTool(app: App, alias: ToolAlias): Tool {
  const { operation, rename = {}, fix = {} } = alias;
  const { effect } = operation;
  const name = alias.name ?? operation.name;
  const title = titleOf({ name, title: alias.title ?? (alias.name ? undefined : operation.title) });
  return {
    operation,
    listing: {
      name,
      title,
      description: alias.summary ?? operation.summary,
      inputSchema: aliasedInput(inputOf(app, operation).json, alias) as ObjectSchema,
      outputSchema: toJsonSchema(operation.output, 'output') as ObjectSchema,
      annotations: {
        title,
        readOnlyHint: effect === 'read',
        destructiveHint: effect === 'update' || effect === 'delete',
        idempotentHint: effect !== 'create',
        openWorldHint: operation.openWorld ?? false,
      },
      // One long post or page cannot be split. Without this, Claude Code saves it to a file.
      _meta: { 'anthropic/maxResultSizeChars': LARGEST_INLINE_RESULT },
    },
    translate(given, params) {
      const input = { ...given };
      for (const [own, offered] of Object.entries(rename)) input[own] = given[offered];
      for (const [own, parameter] of Object.entries(fix))
        input[own] = parameter === null ? undefined : params[parameter];
      return input;
    },
    reword: (thrown) =>
      thrown instanceof ValidationFailed
        ? new ValidationFailed(
            thrown.faults.map((fault) => ({ ...fault, field: rename[fault.field] ?? fault.field })),
          )
        : thrown,
  };
}

export function toolsOf(app: App, endpoint: McpEndpoint): Map<string, Tool> {
  const tools = endpoint.tools.map((tool) => toTool(app, 'operation' in tool ? tool : { operation: tool }));
  return new Map(tools.map((tool) => [tool.listing.name, tool]));
}
