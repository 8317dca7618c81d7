// Pieces of a filter's condition.
import { filledText, Unauthenticated, type Actor } from '../../../core/index.js';
import { sql, type Sql } from '../../../platform/database/index.js';
import { isNamed } from '../../people/accounts/index.js';

export const personName = filledText(100).trim();

/** The word that clears a field, and finds the posts where it is empty. */
export const orNone = <T>(value: T): Exclude<T, 'none'> | null =>
  typeof value === 'string' && value.toLowerCase() === 'none' ? null : (value as Exclude<T, 'none'>);

export function userNamed({ user }: Actor, name: string): Sql {
  if (name.toLowerCase() !== 'me') return sql`SELECT id FROM users WHERE ${isNamed(name)}`;
  if (!user) throw new Unauthenticated('errors:sign_in');
  return sql`SELECT ${user.id}::int`;
}

/** The condition of `sliceOf`, for an id that is looked up. */
export const holdsId = (column: Sql, id: Sql): Sql => sql`${column} = ANY(ARRAY[(${id})])`;

/** Written out and never a parameter, so that PostgreSQL finds the partial index of the condition. */
export const whether = (wanted: boolean | undefined, condition: Sql): Sql | false =>
  wanted !== undefined && (wanted ? condition : sql`NOT (${condition})`);
