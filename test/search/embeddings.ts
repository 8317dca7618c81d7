import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';

// Each row is one idea, in the words that this small model knows for it.
const IDEAS = [
  /drag|move|拖动/i,
  /frameless|borderless|无边框/i,
  /salary|wages|工资/i,
  /battery|power drain|电池/i,
  /overnight|asleep|夜里/i,
  /parrot|cockatoo/i,
];

function vectorOf(text: string, size: number) {
  const vector = Array.from({ length: size }, (_, at): number => (IDEAS[at]?.test(text) ? 10 : 0));
  const words = text.toLowerCase().match(/[a-z]+|\p{sc=Han}/gu) ?? [];
  for (const word of words)
    vector[IDEAS.length + (crc32(word) % (size - IDEAS.length))] +=
      (crc32(`${word}!`) & 64 ? 3 : -3) / Math.sqrt(words.length);
  return vector;
}

/** An OpenAI-compatible endpoint that can be made to misbehave. It takes ten texts at a time, and fails on some. */
export async function startEmbeddings() {
  const state = { mood: 'well', size: 128, heard: [] as string[], keys: new Set<string | undefined>() };
  const server = createServer(async (request, response) => {
    const { input } = (await json(request)) as { input: string[] };
    state.keys.add(request.headers.authorization);
    if (state.mood === 'slow') return;
    if (state.mood === 'stopped' || request.url !== '/v1/embeddings') return request.socket.destroy();
    if (state.mood === 'rate-limited') return response.writeHead(429, { 'retry-after': '1' }).end();
    if (input.some((text) => text.includes('unspeakable'))) return response.writeHead(400).end();
    if (input.length > 10) return response.writeHead(400).end();
    if (input.some((text) => /indigestible/.test(text) || (/verbose/.test(text) && text.length > 400)))
      return response.writeHead(500).end();
    if (state.mood === 'broken') return response.writeHead(500).end();
    state.heard.push(...input);
    const size = state.mood === 'wrong size' ? 40 : state.size;
    const data = input.map((text, index) => ({ index, embedding: vectorOf(text, size) }));
    response.end(JSON.stringify({ data: data.reverse() }));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return Object.assign(state, {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    hangUp: () => server.closeAllConnections(),
    close: () => server.close().closeAllConnections(),
  });
}
