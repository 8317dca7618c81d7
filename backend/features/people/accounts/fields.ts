import { z } from 'zod';
import { skeletonsOf } from './lookalikes.js';
import { usualForm } from './user.js';

const USERNAME = /^[\p{L}\p{Nd}][\p{L}\p{Mn}\p{Mc}\p{Nd}_-]{1,39}$/u;
// Some letters are invisible, and a pile of accents spills over other lines.
const UNREADABLE = /\p{Default_Ignorable_Code_Point}|\p{M}{5}|(\p{M})\1/u;

/** A few letters look like the dot that only imported accounts have, as in `ada.github`. */
const looksImported = (name: string): boolean =>
  skeletonsOf(name).some((skeleton) => /\.[a-z]/.test(skeleton));

/** In any script. */
export const username = z
  .string()
  .trim()
  .overwrite(usualForm)
  .refine((name) => USERNAME.test(name) && !UNREADABLE.test(name) && !looksImported(name), {
    error: 'accounts:username_shape',
  });

export const emailAddress = z
  .string()
  .trim()
  .max(254)
  .check(z.email({ error: 'accounts:email_shape' }));

export const login = z.string().trim().min(1).max(254).describe('A username or a mail address.');

/** What a link or a cookie carries. */
export const secretArgument = z.string().trim().min(1).max(200);
