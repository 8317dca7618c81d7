import pg from 'pg';
import { onTestFinished } from 'vitest';
import { connectionOf } from './server.js';
import type { Site } from './site.js';

/** As `site.sql`, for a test that asks hundreds of times: to connect costs far more than to ask. */
export async function keptConnection(site: Site) {
  const client = new pg.Client(connectionOf(site.env));
  await client.connect();
  onTestFinished(() => client.end());
  return async (text: string, values?: unknown[]) => (await client.query(text, values)).rows;
}
