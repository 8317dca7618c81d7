import { createHash, randomBytes } from 'node:crypto';
import { sql, type Database } from './database/index.js';

/** 256 random bits, safe in a URL. */
export const randomSecret = (): string => randomBytes(32).toString('base64url');

/** What is stored in place of a random secret. It has too much entropy to need a slow hash. */
export const hashSecret = (secret: string): Buffer => createHash('sha256').update(secret).digest();

/** The site's own secret of this name, made on first use and the same for every process. */
export async function storedSecret(db: Database, name: string, generate = randomSecret): Promise<string> {
  const stored = await db.first<{ value: string }>(sql`SELECT value FROM secrets WHERE name = ${name}`);
  const { value } =
    stored ??
    (await db.one<{ value: string }>(sql`
      INSERT INTO secrets (name, value) VALUES (${name}, ${generate()})
      ON CONFLICT (name) DO UPDATE SET value = secrets.value RETURNING value`));
  return value;
}
