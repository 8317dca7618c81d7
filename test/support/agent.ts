import * as second from '@modelcontextprotocol/client';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';

// Left alone, each client would compile the schema of every tool, which takes longer than most tests.
const ajv = new AjvJsonSchemaValidator();
const compiled = new Map();
const jsonSchemaValidator = {
  getValidator: (schema) => (result) => {
    const text = JSON.stringify(schema);
    if (!compiled.has(text)) compiled.set(text, ajv.getValidator(schema));
    return compiled.get(text)(result);
  },
};

export interface AgentOptions {
  /** 1 speaks the 2025 revisions, and 2 speaks 2026-07-28. */
  generation?: 1 | 2;
}

async function connect(url: URL, token: string, generation: number) {
  const info = { name: 'stoa-tests', version: '1.0.0' };
  const options = { requestInit: { headers: token ? { authorization: `Bearer ${token}` } : undefined } };
  if (generation === 1) {
    const client = new Client(info, { jsonSchemaValidator });
    await client.connect(new StreamableHTTPClientTransport(url, options));
    return client;
  }
  const client = new second.Client(info, {
    jsonSchemaValidator,
    versionNegotiation: { mode: { pin: '2026-07-28' } },
  });
  await client.connect(new second.StreamableHTTPClientTransport(url, options));
  return client;
}

/** The official MCP client. Having listed the tools, it checks every result against the tool's schema. */
export async function connectAgent(url: string, token: string, { generation = 1 }: AgentOptions = {}) {
  const client = await connect(new URL(url), token, generation);
  const { tools } = await client.listTools();

  async function attempt(name: string, args: Record<string, unknown>, mustFail: boolean) {
    const result = await client.callTool({ name, arguments: args });
    const [{ text }] = result.content as { text: string }[];
    if (Boolean(result.isError) !== mustFail)
      throw new Error(`${name} ${mustFail ? 'was not refused' : 'failed'}: ${text}`);
    return JSON.parse(text);
  }

  return {
    client,
    token,
    tools,
    call: (name: string, args = {}) => attempt(name, args, false),
    /** The error of a call that must fail: `{code, message, details}`. */
    refusal: async (name: string, args = {}) => (await attempt(name, args, true)).error,
  };
}

export type Agent = Awaited<ReturnType<typeof connectAgent>>;
