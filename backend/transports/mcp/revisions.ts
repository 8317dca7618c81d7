// The one place that knows of two SDKs: the first serves the 2025 revisions, its successor 2026-07-28.
import { Server as Server2025 } from '@modelcontextprotocol/sdk/server/index.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import {
  CallToolRequestSchema,
  ClientRequestSchema,
  JSONRPCMessageSchema,
  ListResourcesRequestSchema,
  ListResourceTemplatesRequestSchema,
  ListToolsRequestSchema,
  ReadResourceRequestSchema,
  SUPPORTED_PROTOCOL_VERSIONS,
  type JSONRPCMessage,
  type JSONRPCRequest,
} from '@modelcontextprotocol/sdk/types.js';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
import { classifyInboundRequest, createMcpHandler, Server as Server2026 } from '@modelcontextprotocol/server';
import { isRecord } from '../../core/index.js';
import { version } from '../../platform/package-root.js';
import type { Exchange } from '../http/exchange.js';
import {
  INTERNAL_ERROR,
  INVALID_PARAMS,
  INVALID_REQUEST,
  METHOD_NOT_FOUND,
  rejectRequest,
} from './faults.js';
import { callTool, listResources, listTools, readResource, type McpRequest } from './handlers.js';

/** The one revision that has batches, and the one that a request with no version header is taken to speak. */
const BATCHING_REVISION = '2025-03-26';

const Messages = JSONRPCMessageSchema.array().min(1);
const jsonSchemaValidator = new AjvJsonSchemaValidator();

function identity({
  endpoint,
  params,
}: McpRequest): [{ name: string; version: string }, { capabilities: object; instructions: string }] {
  const capabilities = { tools: {}, ...(endpoint.resources && { resources: {} }) };
  return [
    { name: endpoint.serverName(params), version },
    { capabilities, instructions: endpoint.instructions },
  ];
}

function server2025(request: McpRequest): Server2025 {
  const [info, options] = identity(request);
  const server = new Server2025(info, { ...options, jsonSchemaValidator });
  server.setRequestHandler(ListToolsRequestSchema, () => listTools(request));
  server.setRequestHandler(CallToolRequestSchema, ({ params }) =>
    callTool(request, params.name, params.arguments),
  );
  const { resources } = request.endpoint;
  if (!resources) return server;
  server.setRequestHandler(ListResourcesRequestSchema, ({ params }) =>
    listResources(request, resources, params?.cursor),
  );
  server.setRequestHandler(ListResourceTemplatesRequestSchema, () => ({
    resourceTemplates: resources.templates,
  }));
  server.setRequestHandler(ReadResourceRequestSchema, ({ params }) =>
    readResource(request, resources, params.uri),
  );
  return server;
}

function server2026(request: McpRequest): Server2026 {
  const server = new Server2026(...identity(request));
  server.setRequestHandler('tools/list', () => listTools(request));
  server.setRequestHandler('tools/call', ({ params }) => callTool(request, params.name, params.arguments));
  const { resources } = request.endpoint;
  if (!resources) return server;
  server.setRequestHandler('resources/list', ({ params }) =>
    listResources(request, resources, params?.cursor),
  );
  server.setRequestHandler('resources/templates/list', () => ({ resourceTemplates: resources.templates }));
  server.setRequestHandler('resources/read', ({ params }) => readResource(request, resources, params.uri));
  return server;
}

/** The first SDK calls malformed params an internal error. */
function blamingParams(message: JSONRPCMessage, answer: JSONRPCMessage): JSONRPCMessage {
  if (!('error' in answer) || answer.error.code !== INTERNAL_ERROR) return answer;
  if (ClientRequestSchema.safeParse(message).success) return answer;
  return { ...answer, error: { code: INVALID_PARAMS, message: `Invalid params: ${answer.error.message}` } };
}

/** A stateless exchange is one message in and one out, so it needs none of the SDK's HTTP transport. */
function answer2025(request: McpRequest, message: JSONRPCMessage): Promise<JSONRPCMessage> {
  return new Promise((resolve, reject) => {
    const transport: Transport = {
      start: () => Promise.resolve(),
      close: () => Promise.resolve(),
      send: (answer) => Promise.resolve(resolve(blamingParams(message, answer))),
    };
    server2025(request)
      .connect(transport)
      .then(() => transport.onmessage?.(message), reject);
  });
}

/** A sound call of a tool needs no server, and making one took a tenth of a list's time. */
async function jsonAnswering(request: McpRequest, message: JSONRPCRequest): Promise<string> {
  const { params } = CallToolRequestSchema.safeParse(message).data ?? {};
  if (!params || params.task || !request.tools.has(params.name))
    return JSON.stringify(await answer2025(request, message));
  const result = await callTool(request, params.name, params.arguments);
  // The result goes out both as text and structured, and that text is its JSON already.
  const [{ text }] = result.content;
  const rest = result.isError ? '"isError":true' : `"structuredContent":${text}`;
  return `{"jsonrpc":"2.0","id":${JSON.stringify(message.id)},"result":{"content":${JSON.stringify(result.content)},${rest}}}`;
}

async function serve2025(request: McpRequest, http: Exchange, body: unknown): Promise<void> {
  const revision = http.get('mcp-protocol-version') || BATCHING_REVISION;
  const batch = Array.isArray(body);
  const { data: messages } = Messages.safeParse(batch ? body : [body]);
  if (!messages) return rejectRequest(http, INVALID_REQUEST, 'The body is not a JSON-RPC message.');
  const calls = messages.filter((message) => 'method' in message && 'id' in message);
  if (!SUPPORTED_PROTOCOL_VERSIONS.includes(revision) && calls[0]?.method !== 'initialize') {
    return rejectRequest(
      http,
      INVALID_REQUEST,
      `Unsupported protocol version. Use ${SUPPORTED_PROTOCOL_VERSIONS.join(', ')}.`,
    );
  }
  if (batch && revision !== BATCHING_REVISION) {
    return rejectRequest(
      http,
      INVALID_REQUEST,
      `Only revision ${BATCHING_REVISION} has batches. Send one message at a time.`,
    );
  }

  const answers = await Promise.all(calls.map((call) => jsonAnswering(request, call)));
  http.status = answers.length > 0 ? 200 : 202;
  const json = answers.join();
  http.body = batch && json ? `[${json}]` : json;
  if (json) http.type = 'json';
}

async function serve2026(request: McpRequest, http: Exchange, parsedBody: unknown): Promise<void> {
  // Tools and resources never change while a client is connected, so there is nothing to subscribe to.
  if (isRecord(parsedBody) && parsedBody.method === 'subscriptions/listen') {
    const error = { code: METHOD_NOT_FOUND, message: 'This server has no subscriptions.' };
    http.status = 404;
    http.body = { jsonrpc: '2.0', id: parsedBody.id ?? null, error };
    return;
  }
  // The SDK insists on an Accept header that a plain `curl` does not send.
  const headers = new Headers({
    accept: 'application/json, text/event-stream',
    'content-type': 'application/json',
  });
  for (const name of Object.keys(http.headers))
    if (name.startsWith('mcp-')) headers.set(name, http.get(name));
  const handler = createMcpHandler(() => server2026(request), { legacy: 'reject' });
  const response = await handler.fetch(new Request(request.app.url(http.path), { method: 'POST', headers }), {
    parsedBody,
  });
  http.body = await response.text();
  http.status = response.status;
  http.type = response.headers.get('content-type') ?? 'json';
}

export function serveRevision(request: McpRequest, http: Exchange, body: unknown): Promise<void> {
  const { kind } = classifyInboundRequest({
    httpMethod: 'POST',
    protocolVersionHeader: http.get('mcp-protocol-version') || undefined,
    mcpMethodHeader: http.get('mcp-method') || undefined,
    mcpNameHeader: http.get('mcp-name') || undefined,
    body,
  });
  return kind === 'legacy' ? serve2025(request, http, body) : serve2026(request, http, body);
}
