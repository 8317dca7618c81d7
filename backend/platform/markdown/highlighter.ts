// Grammars are large, and their patterns can stall on odd input. So they run in a thread that is started
// on demand, and ended when it is stuck or idle.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Token } from 'markdown-it';
import type { CodeSample, ColouredText } from './highlight-worker.js';
import { markdown } from './parser.js';

const CHARACTERS_PER_TEXT = 30_000;
const STUCK_AFTER_MS = 15_000;
const IDLE_AFTER_MS = 60_000;
const PLAIN_LANGUAGES = new Set(['', 'text', 'txt', 'plain', 'plaintext']);

let worker: Worker | undefined;
let idleTimer: NodeJS.Timeout | undefined;
let queue: Promise<void> = Promise.resolve();

const languageOf = (fence: Token): string => /^[\w+#-]*/.exec(fence.info.trim())?.[0].toLowerCase() ?? '';

export function blocksToHighlight(tokens: Token[]): Token[] {
  let room = CHARACTERS_PER_TEXT;
  return tokens.filter((token) => {
    if (token.type !== 'fence' || PLAIN_LANGUAGES.has(languageOf(token))) return false;
    if (token.content.length > room) return false;
    room -= token.content.length;
    return true;
  });
}

/** Puts each block's HTML in its `meta.highlighted`. A block that cannot be coloured stays plain. */
export function highlight(blocks: Token[]): Promise<void> {
  queue = queue.then(() => askWorker(blocks)).catch(stopWorker);
  return queue;
}

async function askWorker(blocks: Token[]): Promise<void> {
  clearTimeout(idleTimer);
  worker ??= new Worker(new URL('./highlight-worker.js', import.meta.url), {
    resourceLimits: { maxYoungGenerationSizeMb: 4, maxOldGenerationSizeMb: 96 },
  }).on('error', stopWorker);
  worker.postMessage(
    blocks.map((block): CodeSample => ({ language: languageOf(block), code: block.content })),
  );
  const signal = AbortSignal.timeout(STUCK_AFTER_MS);
  const [samples] = (await once(worker, 'message', { signal })) as [ColouredText[][]];
  worker.unref();
  idleTimer = setTimeout(stopWorker, IDLE_AFTER_MS).unref();

  blocks.forEach((block, index) => (block.meta = { highlighted: samples[index]?.map(toSpan).join('') }));
}

function toSpan({ text, role }: ColouredText): string {
  const escaped = markdown.utils.escapeHtml(text);
  return role ? `<span class="hl-${role}">${escaped}</span>` : escaped;
}

function stopWorker(): void {
  void worker?.terminate();
  worker = undefined;
}
