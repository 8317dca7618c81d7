import { z } from 'zod';
import { sql, type Database } from '../database/index.js';

/** What a site holds beside its tables: where its counters stand, and the work that it still has to do. */
export const State = z.object({
  sequences: z.array(z.object({ name: z.string(), value: z.number() })),
  jobs: z.array(z.object({ name: z.string(), data: z.looseObject({}) })),
});
export type State = z.infer<typeof State>;

export async function readState(db: Database): Promise<State> {
  return {
    sequences: await db.rows(sql`
      SELECT sequencename AS name, last_value AS value FROM pg_sequences
      WHERE schemaname = current_schema() AND last_value IS NOT NULL AND sequencename <> 'migrations_id_seq'`),
    jobs: await db.rows(sql`
      SELECT name, coalesce(data, '{}') AS data FROM pgboss.job
      WHERE state < 'completed' AND singleton_on IS NULL ORDER BY created_on`),
  };
}

export async function setSequences(db: Database, { sequences }: State): Promise<void> {
  for (const { name, value } of sequences) await db.run(sql`SELECT setval(quote_ident(${name}), ${value})`);
}
