import { cpSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as second from '@modelcontextprotocol/client';
import { StdioClientTransport as SecondStdio } from '@modelcontextprotocol/client/stdio';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { aTeam, markdown } from '../../knowledge/organizations/team.js';
import { freePort, root, runStoa, sharedSite, spawnStoa, type Person } from '../../support/index.js';

const site = sharedSite();
let member: Person;
let token: string;
let key: string;
let slug: string;

beforeAll(async () => {
  const team = await aTeam(site);
  await team.write('安装.md', markdown({ title: '安装' }));
  slug = await team.collection('产品手册', { '安装.md': 'core' });
  member = team.owner;
  [token, { token: key }] = await Promise.all([member.token(), team.key(slug)]);
});

async function throughBridge(path: string, STOA_TOKEN: string, generation = 1, folder = root) {
  const args = [join(folder, 'bin/stoa.js'), 'bridge', '--url', site.url + path];
  const program = { command: process.execPath, args, env: { STOA_TOKEN } };
  const info = { name: 'stoa-tests', version: '1.0.0' };
  const client =
    generation === 1
      ? new Client(info)
      : new second.Client(info, { versionNegotiation: { mode: { pin: '2026-07-28' } } });
  onTestFinished(() => client.close(), 60_000);
  await client.connect(generation === 1 ? new StdioClientTransport(program) : new SecondStdio(program));
  return client;
}

const outcome = (answer: Promise<unknown>) =>
  answer.catch(({ code, message, data }) => ({ code, message, data }));

describe.each([1, 2] as const)('the stdio client of generation %i', (generation) => {
  test('sees the same tools, results and errors as over HTTP', async () => {
    const look = async (client) => ({
      server: [client.getServerVersion(), client.getInstructions()],
      tools: await client.listTools(),
      me: await client.callTool({ name: 'me', arguments: {} }),
      missing: await client.callTool({ name: 'post_detail', arguments: { post_id: 999_999_999 } }),
      invalid: await client.callTool({ name: 'post_create', arguments: { title: '' } }),
      unknown: await outcome(client.callTool({ name: '没有', arguments: {} })),
    });
    const bridged = await look(await throughBridge('/mcp', token, generation));
    expect(bridged).toEqual(await look((await site.agent('/mcp', token, { generation })).client));
    expect(bridged).toMatchObject({
      me: { structuredContent: { id: member.id } },
      missing: { isError: true },
      unknown: { code: -32602 },
    });
  });

  test('sees the same resources', async () => {
    async function look(client) {
      const { resources } = await client.listResources();
      return {
        resources,
        templates: await client.listResourceTemplates(),
        contents: await Promise.all(resources.map(({ uri }) => client.readResource({ uri }))),
        missing: await outcome(client.readResource({ uri: 'document://没有' })),
      };
    }
    const bridged = await look(await throughBridge('/mcp/collection', key, generation));
    expect(bridged).toEqual(await look((await site.agent('/mcp/collection', key, { generation })).client));
    expect(JSON.stringify(bridged.contents)).toContain('Sample text.');
  });
});

test('a token revoked in mid-run is an error in the server’s words', async () => {
  const { id, token } = await member.call('token_create', { name: 'brief', scope: 'read' });
  const client = await throughBridge('/mcp', token);
  await client.ping();
  await member.call('token_revoke', { id });
  expect(await outcome(client.ping())).toMatchObject({
    message: expect.stringContaining('unknown, expired or revoked'),
    data: { status: 401, error: { code: 'UNAUTHENTICATED' } },
  });
});

test('a broken line is refused, the rest are answered, and it ends with its input', async () => {
  const run = spawnStoa(['bridge', '--url', `${site.url}/mcp`], { STOA_TOKEN: token });
  run.child.stdin.end('{oops\r\n\r\nnull\n{"jsonrpc":"2.0","id":"a","method":"ping"}\r\n');
  expect(await run.exited).toBe(0);
  expect(
    run.stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([{ error: { code: -32700 } }, { error: { code: -32700 } }, { id: 'a', result: {} }]);
});

test('it runs with the server’s code taken away', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'stoa-bridge-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const own = [
    'cli/main.js',
    'cli/bridge.js',
    'transports/bridge',
    'platform/database/faults.js',
    'platform/disk.js',
    'platform/operator-error.js',
    'platform/package-root.js',
  ];
  for (const path of ['package.json', 'bin', ...own.map((file) => `dist/backend/${file}`)])
    cpSync(join(root, path), join(folder, path), { recursive: true });
  symlinkSync(join(root, 'node_modules'), join(folder, 'node_modules'));
  const { tools } = await (await throughBridge(`/mcp/kb/${slug}`, key, 1, folder)).listTools();
  expect(tools).toHaveLength(3);
});

test('--check tells a wrong address from a wrong credential', async () => {
  const cases: [string, string | undefined, number, string][] = [
    [`${site.url}/mcp`, `${token}\r\n`, 0, 'stoa offers 26 tools'],
    [`http://127.0.0.1:${await freePort()}/mcp`, token, 2, 'ECONNREFUSED'],
    [`${site.url}/mpc`, token, 2, 'address is wrong'],
    [`${site.url}/api/v1/posts`, 'stoa_wrong', 2, 'address is wrong'],
    [`${site.url}/mcp/kb/no-such-slug`, key, 2, 'address is wrong'],
    ['forum.example.com/mcp', token, 2, 'address is wrong'],
    [`${site.url}/mcp`, 'stoa_wrong', 3, 'credential is wrong'],
    [`${site.url}/mcp`, undefined, 3, 'STOA_TOKEN is not set'],
    [`${site.url}/mcp`, key, 3, 'Use it at /mcp/collection'],
  ];
  for (const [url, STOA_TOKEN, status, words] of cases) {
    const { code, stdout, stderr } = await runStoa(['bridge', '--url', url, '--check'], { STOA_TOKEN });
    expect([code, stdout + stderr], url).toEqual([status, expect.stringContaining(words)]);
  }
});
