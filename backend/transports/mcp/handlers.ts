import type { CallToolResult, TextContent } from '@modelcontextprotocol/sdk/types.js';
import {
  callOperation,
  unknownArguments,
  createContext,
  jsonOf,
  OperationError,
  toOperationError,
  withinScope,
  type App,
  type Bearer,
  type Caller,
  type McpEndpoint,
  type PathParams,
  type Resource,
  type Resources,
} from '../../core/index.js';
import { INTERNAL_ERROR, INVALID_PARAMS, ProtocolFault, RESOURCE_NOT_FOUND } from './faults.js';
import type { Tool, ToolListing } from './tools.js';

export interface McpRequest {
  app: App;
  caller: Caller;
  bearer: Bearer | null;
  endpoint: McpEndpoint;
  params: PathParams;
  tools: Map<string, Tool>;
  requestId: string;
}

export const listTools = ({ tools, bearer }: McpRequest): { tools: ToolListing[] } => ({
  tools: [...tools.values()]
    .filter(({ operation }) => !bearer || withinScope(operation.access, bearer))
    .map(({ listing }) => listing),
});

export async function callTool(
  request: McpRequest,
  name: string,
  given: Record<string, unknown> = {},
): Promise<CallToolResult & { content: [TextContent] }> {
  const { app, caller } = request;
  const tool = request.tools.get(name);
  if (!tool)
    throw new ProtocolFault(
      INVALID_PARAMS,
      `Unknown tool: ${name.slice(0, 100)}. tools/list names the tools.`,
    );
  try {
    const ignored = unknownArguments(given, tool.listing.inputSchema.properties);
    const result = await callOperation(
      app,
      caller,
      tool.operation,
      tool.translate(given, request.params),
      ignored,
    );
    const { text, bytes } = jsonOf(result as object);
    const limit = app.config.limits.tool_result_bytes;
    if (bytes > limit) throw new OperationError('MCP_RESULT_TOO_LARGE', 'errors:result_too_large', { limit });
    return { content: [{ type: 'text', text }], structuredContent: result as Record<string, unknown> };
  } catch (thrown) {
    // No structuredContent: older clients would check it against the result's schema.
    const error = toOperationError(tool.reword(thrown), app.log, request.requestId).toBody(caller.locale);
    return { content: [{ type: 'text', text: JSON.stringify({ error }) }], isError: true };
  }
}

function asProtocolFault({ app, caller, requestId }: McpRequest, thrown: unknown): never {
  const error = toOperationError(thrown, app.log, requestId);
  const code =
    error.code === 'NOT_FOUND' ? RESOURCE_NOT_FOUND : error.status < 500 ? INVALID_PARAMS : INTERNAL_ERROR;
  const body = error.toBody(caller.locale);
  throw new ProtocolFault(code, body.message, { error: body });
}

export const listResources = (
  request: McpRequest,
  resources: Resources,
  cursor?: string,
): Promise<{ resources: Resource[] }> =>
  resources
    .list(createContext(request.app, request.caller), request.params, cursor)
    .catch((error: unknown) => asProtocolFault(request, error));

export async function readResource(
  request: McpRequest,
  resources: Resources,
  uri: string,
): Promise<{ contents: { uri: string; mimeType: string; text: string }[] }> {
  const context = createContext(request.app, request.caller);
  const content = await resources
    .read(context, uri)
    .catch((error: unknown) => asProtocolFault(request, error));
  return { contents: [{ uri, ...content }] };
}
