import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { sharedSite } from '../../support/index.js';
import { A_KEY, GONE, share } from './sharing.js';

let member;
beforeAll(async () => {
  member = await sharedSite().member();
});

test.each([
  ['a key with no name', `{"widgets_values": ["%s", 20]}`, A_KEY],
  ['a named value', `{"password":\t"%s" , "port": 1.0E3}`, 'two words'],
  ['a key that is written twice', `{"token": "%s", "token": "%s"}`, 'abc'],
  ['an escaped name', `{"pass\\u0077ord": "%s"}`, 'x\\"y'],
  ['an escaped value amid escapes', `{"note": "\\u00e9\\n🚀\\/ %s \\u0000"}`, A_KEY.replace('s', '\\u0073')],
  ['a name and value pair', `[{"value": "Bearer %s", "name": "Authorization"}]`, 'abc'],
  ['a pair as an array', `{"headers": [["X-Api-Key", "%s"], ["Accept", "*/*"]]}`, 'abc'],
  [
    'a Node-RED header',
    `[{"keyType": "other", "keyValue": "X-Api-Key", "valueType": "other", "valueValue": "%s"}]`,
    'abc',
  ],
  ['a Node-RED rule', `[{"t": "set", "p": "headers.authorization", "to": "%s", "tot": "str"}]`, 'abc'],
  ['credentials', `{"credentials": {"mqtt": {"user": "%s", "password": "%s"}}}`, 'abc'],
  ['a list of cookies', `{"cookies": [{"name": "sid", "value": "%s", "path": "/a"}]}`, 'abc'],
  ['a wrapped value', `{"apiKey": {"type": "str", "value": "%s"}}`, 'abc'],
  [
    'a ComfyUI node titled as a key',
    `{"title": "API Key", "widgets_values": ["%s", "fixed"]}`,
    'a1b2c3d4'.repeat(4),
  ],
  ['a literal in an expression', `{"apiKey": "=%s", "auth": "%s"}`, "{{'me:abc'}}"],
  ['an address', `{"url": "https://me:%s@example.com/?access_token=%s&page=2"}`, 'hunter22'],
  ['code', `{"func": "const apiKey = '%s';\\nreturn msg;"}`, 'hunter22'],
  [
    'JSON in a string',
    JSON.stringify({ body: `=${JSON.stringify([{ name: 'api_key', value: '%s' }])}` }),
    'abc',
  ],
  [
    'JSON in JSON in a string',
    JSON.stringify({ a: JSON.stringify({ b: JSON.stringify({ secret: '%s' }) }) }),
    'abc',
  ],
  ['the name of a field', `{"%s": {"password": "%s"}}`, A_KEY],
])('replaces %s, and nothing else', async (_, around, secret) => {
  const shared = await share(member, around.replaceAll('%s', secret));

  expect(shared.text).toBe(around.replaceAll('%s', GONE));
  expect(shared.redactions).toHaveLength(around.split('%s').length - 1);
  expect(JSON.stringify(shared)).not.toContain(A_KEY);
});

test.each([
  `{"max_tokens": 512, "key": "city", "id": "74003dcd-2ac7-4caa-a1cd-adecc5143c07", "seed": 18446744073709551557}`,
  `{"password": "", "token": null, "useToken": true, "authentication": "headerAuth", "credentials": "include"}`,
  `{"apiKey": "={{ $env.KEY }}", "Authorization": "=Bearer {{ $json.token }}", "secret": "\${SECRET}"}`,
  `{"connections": {"Get token": {"main": [[{"node": "Next"}]]}, "Credentials": {"main": [[{"node": "Next"}]]}}}`,
  `{"7": {"class_type": "Call", "inputs": {"api_key": ["12", 0]}}}`,
  `{"properties": {"password": {"type": "string"}}, "required": ["password", "email"]}`,
  `[{"p": "password", "to": "payload.password", "tot": "msg"}]`,
  `{\r\n\t"b": -0, "2": "\\ud83d", "1": "\\u0000", "__proto__": [ ]\r\n}\r\n`,
])('leaves %s as it is', async (workflow) => {
  expect(await share(member, workflow)).toMatchObject({ text: workflow, redactions: [] });
});

test('a PIN saved as a number is replaced, and the JSON around it stays valid', async () => {
  const { text } = await share(member, JSON.stringify({ password: 123456, body: '{"password": 123456}' }));

  expect(JSON.parse(text)).toEqual({ password: GONE, body: `{"password": "${GONE}"}` });
});

test('the author is told each place', async () => {
  const { redactions } = await share(
    member,
    `\uFEFF{"nodes": [\r\n{"a b": {"apiKey": "abc"}},\r\n"${A_KEY}"]}`,
  );

  expect(redactions).toEqual([
    { path: 'nodes[0]["a b"].apiKey', line: 2, kind: 'api_key' },
    { path: 'nodes[1]', line: 3, kind: 'api_key' },
  ]);
});

test.each([
  ['{\n  "a": 1,\n}', 'line 3, column 1'],
  ['{"a": "\0"}', 'NUL'],
  ['"only text"', 'object or array'],
  ['', 'line 1'],
  ['['.repeat(65) + ']'.repeat(65), 'nested more than 64'],
  ['[}'.repeat(50_000), 'nested more than 64'],
  ['[1,\u00a02]', 'line 1'],
])('refuses what is no workflow, case %#', async (workflow, cause) => {
  const { details } = await member.refusal('workflow_share_create', { title: 'A flow', workflow });

  expect(details.workflow).toContain(cause);
});

test('a key is found wherever it stands in any document, and the result is JSON', async () => {
  const property = fc.asyncProperty(fc.jsonValue(), fc.string({ unit: 'binary' }), async (other, before) => {
    const { text } = await share(member, JSON.stringify([other, { note: `${before} ${A_KEY}` }]));

    expect(JSON.parse(text)[1].note).toBe(`${before} ${GONE}`);
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
});

const KEYS = [
  'Zq8vT3mKx9Lw2RbN7cYd',
  '3f9c1b7e5d2a4c68b0e1f7a9d3c5e8b2',
  '6f1d2c3b-9a4e-4c7d-8b21-0e5f7a9c3d14',
];

test.each([
  '**API Key:** %s',
  '**Password**: `%s`',
  '| Service | Access token | %s |',
  'Your API key for staging: %s',
  '## API key\n\n```\n%s\n```',
  'Pinecone key: %s',
  '**密钥**：%s',
  '把令牌换成 %s 即可',
  '<apiKey>%s</apiKey>',
  "const key = process.env.API_KEY || '%s';",
  'const token = env["SERVICE_TOKEN"] ?? "%s"',
  'os.getenv("API_KEY","%s")',
  'os.environ.get("API_KEY") or "%s"',
  'api_key: str = "%s"',
  'api_key: Optional[SecretStr] = Field(default="%s")',
  'var apiKey string = "%s"',
  "headers.set('x-api-key','%s')",
  "xhr.setRequestHeader('Authorization', 'Client-ID %s')",
  'curl -H "Authorization: DeepL-Auth-Key %s" https://example.com',
  'Authorization: Token token=%s',
  'KEY=${API_KEY:-%s}',
  'mysql -h db -u root -p%s shop',
  'sshpass -p %s ssh -p 2222 me@host',
  "docker login -u me -p '%s' registry.example.com",
  'redis-cli -h cache -a %s ping',
  "CREATE USER app IDENTIFIED BY '%s';",
  'requests.get(url, auth=("me", "%s"))',
])('a key is found by the name near it in %j', async (around) => {
  const workflow = (keys) => JSON.stringify(keys.map((key) => ({ text: around.replace('%s', key) })));

  expect((await share(member, workflow(KEYS))).text).toBe(workflow(KEYS.map(() => GONE)));
});

test.each([
  `{"name": "x-api-key", "value": "={{ $json.key || '%s' }}"}`,
  `{"name": "Authorization", "value": "=Bearer {{ $('Get token').item.json.t ?? '%s' }}"}`,
  `{"name": "Authorization", "value": "Client-ID %s"}`,
  `{"pinecone_key": "%s"}`,
  `{"name": "facebook_page_token", "value": "%s"}`,
  `{"sendGridApiKey": "%s"}`,
  `{"type": "Search", "inputs": [{"name": "api_key"}], "widgets_values": ["%s", "gpt-4o-2024-08-06", "v2_fp16.ckpt"]}`,
  `{"class_type": "String", "_meta": {"title": "My API key here"}, "inputs": {"string": "%s"}}`,
  `{"astra": {"name": "astra", "password": true, "load_from_db": false, "value": "%s"}}`,
  `{"name": "SEARCH", "value_type": "secret", "value": "%s"}`,
])('a key is found by what surrounds it in %s', async (around) => {
  const workflow = (keys) => `[${keys.map((key) => around.replace('%s', key))}]`;

  expect((await share(member, workflow(KEYS))).text).toBe(workflow(KEYS.map(() => GONE)));
});

test('what only stands near a telling name stays', async () => {
  const id = KEYS[2];
  const workflow = JSON.stringify([
    { id, sessionKey: id, idempotency_key: id, key: id },
    { name: 'api_key', password: true, load_from_db: true, value: 'OPENAI_API_KEY' },
    { name: 'Authorization', value: "=Client-ID {{ $('Settings').item.json['client'] }}" },
    `client(api_key=key, model="claude-3-5-sonnet-20241022", project="${id}")`,
    `The token broke in commit ${KEYS[1]}. Get an API key at https://example.com/${id}`,
    'fields = ["password", "username"]; mysql -u root -p shop; mkdir -p secrets',
  ]);

  expect(await share(member, workflow)).toMatchObject({ text: workflow, redactions: [] });
});

test.each([
  '{"queryParameters": {"parameters": [{"name": "key", "value": "%s"}]}}',
  '{"url": "https://apis.example.com/ws/geocoder/v1/?key=%s&page=2"}',
  '{"url": "https://api.example.com/geocoding/v3/?ak=%s"}',
  '{"url": "=https://example.com/api/run?code=%s&q={{ $json.q }}"}',
  '{"url": "https://example.com/trigger/done/with/key/%s"}',
  '{"url": "wss://example.com/v3/%s"}',
  '{"url": "https://github.com/acme/app/archive/main.zip?x=%s"}',
  '{"assignments": [{"name": "Pexels API", "value": "%s"}]}',
  '{"headers": {"id": "%s"}}',
  '{"jsonBody": "{\\"id\\": \\"%s\\"}"}',
  '{"widgets_values": ["%s", "umt5_xxl_fp8_e4m3fn_scaled.safetensors", "Llama-4-Maverick-17B-128E-Instruct-FP8"]}',
  '{"jsCode": "return downstreamAckTimeNanos(\'%s\');"}',
])('a generated value is replaced though nothing names it, in %s', async (around) => {
  const keys = [...KEYS, 'QB4BZ-D4W3U-B7VVO-4PJWW-6TKDJ-WPB77', 'x7Kq_Lm2-Zv9RtB4_nWc8YhJd3Fs-Tg6PaE1uQ=='];
  const workflow = (values) => `{"parameters": [${values.map((key) => around.replace('%s', key))}]}`;

  expect((await share(member, workflow(keys))).text).toBe(workflow(keys.map(() => GONE)));
});

test("a file's own ids stay wherever they are repeated, and so do public names", async () => {
  const [hex, id] = [KEYS[1], KEYS[2]];
  const workflow = JSON.stringify([
    { id: '5d1e9b7c3a2f4e60', type: 'mqtt-broker' },
    { type: 'subflow:7a3c5e1b9d2f4c80', z: '1c2d3e4f5a6b7c8d', broker: '5d1e9b7c3a2f4e60' },
    { webhookId: id, parameters: { path: id, conditions: [{ id: '9e8d7c6b5a4f3e2d' }] } },
    `https://huggingface.co/acme/model/resolve/${hex}/model.safetensors`,
    `acme/painter:${hex}${hex}`,
    `data:image/png;base64,${KEYS[0]}`,
    `${KEYS[0]}.png`,
    `https://example.com/?q=${encodeURIComponent('工作流的分享与导入')}`,
  ]);

  expect(await share(member, workflow)).toMatchObject({ text: workflow, redactions: [] });
});

test('the author sees what would go and keeps one value, but never a token of this site', async () => {
  const [sheet, key, token] = [KEYS[0], KEYS[1], await member.token()];
  const file = (...values) =>
    JSON.stringify({ url: `https://example.com/d/${values[0]}?x=${values[1]}`, note: values[2] });
  const workflow = file(sheet, key, token);

  const { redactions } = await member.call('workflow_share_preview', { workflow });
  expect(redactions.map(({ value }) => value)).toEqual([sheet, key, token]);

  const agent = await member.agent();
  const { id } = await agent.call('workflow_share_create', {
    title: 'Keeps its sheet',
    workflow,
    keep: [sheet, token],
  });
  expect((await agent.call('workflow_share_payload', { post_id: id })).workflow).toBe(
    file(sheet, GONE, GONE),
  );
});

const ID = '0c6d4b1e-7f52-4a39-9d08-5b3e2a1f6c47';

test.each([
  [
    'n8n',
    (extra) => ({
      nodes: [
        {
          id: ID,
          name: 'Get token',
          type: 'n8n-nodes-base.webhook',
          webhookId: ID,
          position: [0, 0],
          parameters: extra,
        },
        {
          id: '2',
          name: 'Ask',
          type: 'n8n-nodes-base.openAi',
          position: [200, 0],
          parameters: { maxTokens: 4096 },
        },
      ],
      connections: { 'Get token': { main: [[{ node: 'Ask', type: 'main', index: 0 }]] } },
      meta: { instanceId: KEYS[1] },
    }),
  ],
  [
    'node-red',
    (extra) => [
      {
        id: '5d1e9b7c3a2f4e60',
        type: 'http in',
        z: 'f1',
        x: 1,
        y: 1,
        wires: [['7a3c5e1b9d2f4c80']],
        ...extra,
      },
      {
        id: '7a3c5e1b9d2f4c80',
        type: 'function',
        z: 'f1',
        x: 2,
        y: 1,
        func: 'msg.token = msg.req.query.token;',
        wires: [],
      },
    ],
  ],
  [
    'comfyui',
    (extra) => ({
      last_node_id: 2,
      nodes: [
        {
          id: 1,
          type: 'CheckpointLoaderSimple',
          widgets_values: ['sd3.5_large_fp8.safetensors'],
          properties: extra,
        },
        {
          id: 2,
          type: 'KSampler',
          inputs: [{ name: 'model', link: 1 }],
          widgets_values: [82628696717253, 'fixed'],
        },
      ],
      links: [[1, 1, 0, 2, 0, 'MODEL']],
    }),
  ],
])('a whole %s export loses its planted secrets, and nothing else', async (format, exported) => {
  const planted = (key, password) =>
    JSON.stringify(exported({ extra: [key, 20], dsn: `mysql://app:${password}@db` }), null, 2);

  expect(await share(member, planted(A_KEY, 'hunter22'))).toMatchObject({
    format,
    node_count: 2,
    text: planted(GONE, GONE),
  });
});
