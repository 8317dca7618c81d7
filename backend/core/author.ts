// How a member appears beside what they wrote or did.
import { z } from 'zod';
import { raw, type Sql } from '../platform/database/index.js';
import { ROLES } from './actor.js';

export const AVATAR_FOLDER = '/api/v1/avatars/';

let origin: string | undefined;

/** Authors come out of SQL, deep inside any result, so it is their schema that makes a picture's path an address. */
export const serveAvatarsFrom = (siteOrigin: string): void => void (origin = siteOrigin);

export const appearance = {
  name: z.string().nullable().describe('Chosen for show. Mentions and filters take the username.'),
  avatar_url: z
    .string()
    .overwrite((path) => new URL(path, origin).href)
    .nullable(),
};

export const author = z.object({ id: z.int(), username: z.string(), ...appearance }).nullable();
export type Author = z.infer<typeof author>;

/** On the forum, which marks its staff. */
export const authorWithRole = author
  .unwrap()
  .extend({ role: z.enum(ROLES) })
  .nullable();
export type AuthorWithRole = z.infer<typeof authorWithRole>;

// A sweep hides these with all else that the member wrote.
const NAME = 'CASE WHEN NOT bio_hidden THEN display_name END';
const AVATAR = `CASE WHEN NOT bio_hidden THEN '${AVATAR_FOLDER}' || avatar_key END`;

/** Over `users`: the columns of `appearance`. */
export const appearanceColumns = raw(`${NAME} AS name, ${AVATAR} AS avatar_url`);

/** An author of either kind, as SQL, from the column that holds a member's id. */
export const authorWithId = (column: string): Sql =>
  raw(`(SELECT json_build_object('id', id, 'username', username, 'name', ${NAME}, 'avatar_url', ${AVATAR}, 'role', role)
    FROM users WHERE id = ${column})`);
