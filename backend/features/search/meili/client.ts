import { Meilisearch } from 'meilisearch';

export interface Address {
  host: string;
  apiKey: string;
}

// A search that takes longer than this is better answered by PostgreSQL.
const READ_TIMEOUT_MS = 1500;
const WRITE_TIMEOUT_MS = 20_000;

export const readingClient = (address: Address): Meilisearch =>
  new Meilisearch({ ...address, timeout: READ_TIMEOUT_MS });

export const writingClient = (address: Address): Meilisearch =>
  new Meilisearch({ ...address, timeout: WRITE_TIMEOUT_MS });

/** Searches go around `fetch`, which would cost this process more than the search costs Meilisearch. */
export async function searchingClient(address: Address): Promise<Meilisearch> {
  const { request } = await import('undici');
  async function httpClient(...[url, init]: Parameters<typeof fetch>): Promise<unknown> {
    const { statusCode, body } = await request(url as URL, {
      method: init?.method,
      headers: init?.headers as Headers,
      body: init?.body as string,
      signal: init?.signal,
    });
    if (statusCode !== 200) throw new Error(`Meilisearch answered ${statusCode}: ${await body.text()}`);
    return body.json();
  }
  return new Meilisearch({ ...address, timeout: READ_TIMEOUT_MS, httpClient });
}
