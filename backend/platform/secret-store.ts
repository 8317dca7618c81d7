import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Database } from './database/index.js';

@Entity('secrets')
export class Secret {
  @PrimaryColumn('text') name!: string;
  @Column('text') value!: string;
}

/** 256 random bits, safe in a URL. */
export const randomSecret = (): string => randomBytes(32).toString('base64url');

/** What is stored in place of a random secret. It has too much entropy to need a slow hash. */
export const hashSecret = (secret: string): Buffer => createHash('sha256').update(secret).digest();

/** How long it takes tells nothing of either. */
export const sameSecret = (given: string, expected: string): boolean =>
  timingSafeEqual(hashSecret(given), hashSecret(expected));

/** The site's own secret of this name, made on first use and the same for every process. */
export async function storedSecret(db: Database, name: string, generate = randomSecret): Promise<string> {
  const stored = await db.orm.findOneBy(Secret, { name });
  if (stored) return stored.value;
  await db.orm
    .createQueryBuilder()
    .insert()
    .into(Secret)
    .values({ name, value: generate() })
    .orIgnore()
    .execute();
  return (await db.orm.findOneByOrFail(Secret, { name })).value;
}
