import { z } from 'zod';
import type { Config } from '../../../platform/config/index.js';
import { causeOf } from '../../../platform/operator-error.js';
import { AskedToWait, TextsRefused, type Model } from './model.js';

const BUSY = [429, 503];
// Ollama and llama.cpp answer 500 for a text that is too long, or that their model makes nothing of.
const REFUSALS = [400, 413, 422, 500];
const LONGEST_WAIT_SECONDS = 120;

const Answer = z.object({
  data: z.array(z.object({ index: z.int().optional(), embedding: z.array(z.number()).min(1) })),
});

/** An OpenAI-compatible server. Its address may be given with or without `/v1` and `/embeddings`. */
export function endpointModel({ url, key, model }: Config['meaning']): Model {
  const address = new URL(url);
  address.pathname = `${address.pathname.replace(/(\/embeddings)?\/*$/, '') || '/v1'}/embeddings`;
  const name = address.origin + address.pathname;

  return {
    batch: 16,
    async embed(input, { signal }) {
      const response = await fetch(address, {
        method: 'POST',
        headers: { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) },
        body: JSON.stringify({ model: model || undefined, input }),
        signal,
      }).catch((error: Error) => {
        throw new Error(`${name} does not answer: ${causeOf(error)}`);
      });
      if (!response.ok) {
        // Its explanation is left out, as it may quote the text or the key.
        await response.body?.cancel();
        const message = `${name} answered ${response.status} ${response.statusText}`;
        const asked = Math.min(Number(response.headers.get('retry-after')) || 0, LONGEST_WAIT_SECONDS);
        if (BUSY.includes(response.status)) throw new AskedToWait(message, asked);
        throw REFUSALS.includes(response.status) ? new TextsRefused(message) : new Error(message);
      }
      const vectors = Answer.safeParse(await response.json().catch(() => undefined)).data?.data;
      if (vectors?.length !== input.length)
        throw new TextsRefused(`${name} did not answer with one vector for each text`);
      return vectors.sort((a, b) => (a.index ?? 0) - (b.index ?? 0)).map(({ embedding }) => embedding);
    },
    close: () => Promise.resolve(),
  };
}
