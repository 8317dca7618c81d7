import { Invalid, text, type App, type Context } from '../../../../core/index.js';
import { sql } from '../../../../platform/database/index.js';
import { recordAudit } from '../../../site/audit/index.js';
import { siteSettings } from '../../../site/settings/index.js';
import { User } from '../user.js';
import { looksOf } from './looks.js';
import { bearsTitle } from './titles.js';

const NAME_CHARACTERS = 60;

/** Only what shows stays, on one line. Joiners are part of Persian and Indic spelling, and of emoji. */
const tidied = (name: string): string =>
  name
    .normalize('NFC')
    .replace(/[\s\p{Cc}\u2800]+/gu, ' ')
    .replace(/(?!\p{Join_Control}|\p{Variation_Selector})\p{DI}/gu, '')
    .replace(/(\p{M}{3})\p{M}+/gu, '$1')
    .replace(/ +/g, ' ')
    .trim();

export const displayName = text(NAME_CHARACTERS)
  .transform(tidied)
  .refine((name) => name === '' || /[\p{L}\p{N}]/u.test(name), { error: 'accounts:name_shape' })
  .describe('Shown in place of the username. Empty for none.');

async function passesForStaff(app: App, name: string): Promise<boolean> {
  const site = await looksOf((await siteSettings(app)).name);
  const staff = await app.db.rows<User>(sql`SELECT username, name_looks FROM users WHERE role <> 'member'`);
  const taken = [...site];
  for (const { username, name_looks } of staff)
    taken.push(...(await looksOf(username)), ...(name_looks ?? []));
  return (await looksOf(name)).some((look) => taken.includes(look)) || bearsTitle(name, site);
}

async function store({ db }: App, userId: number, name: string | null): Promise<void> {
  await db.orm.update(User, userId, { display_name: name, name_looks: name ? await looksOf(name) : null });
}

export const eraseName = (app: App, userId: number): Promise<void> => store(app, userId, null);

/** Call it when somebody's role or name has changed: a name that was harmless until then may now pass for staff. */
export async function keepStaffApart(tx: Context, userId: number): Promise<void> {
  const { role, username, display_name, name_looks } = await tx.db.orm.findOneByOrFail(User, { id: userId });
  if (role === 'member') {
    if (display_name && (await passesForStaff(tx, display_name))) await eraseName(tx, userId);
    return;
  }
  const doubles = await tx.db.rows<{ id: number }>(sql`
    SELECT id FROM users WHERE role = 'member' AND name_looks && ${[...(await looksOf(username)), ...(name_looks ?? [])]}`);
  for (const { id } of doubles) {
    await eraseName(tx, id);
    await recordAudit(tx, 'member.clear_name', { user_id: id });
  }
}

/** For a name that its owner typed, and `displayName` has read. Call it in a transaction. */
export async function chooseName(tx: Context, user: Pick<User, 'id' | 'role'>, name: string): Promise<void> {
  if (name && user.role === 'member' && (await passesForStaff(tx, name)))
    throw new Invalid('name', 'accounts:name_like_staff');
  await store(tx, user.id, name || null);
  if (user.role !== 'member') await keepStaffApart(tx, user.id);
}

/** A name from a provider or another site, if a member may bear it. */
export async function usableName(app: App, given: string | null | undefined): Promise<string | undefined> {
  const name = displayName.safeParse(given).data;
  return name && !(await passesForStaff(app, name)) ? name : undefined;
}

/** Gives a member who has no name the one that they have elsewhere. One that cannot be used is left out. */
export async function offerName(app: App, userId: number, given: string | null | undefined): Promise<void> {
  const name = await usableName(app, given);
  if (name)
    await app.db.run(sql`
      UPDATE users SET display_name = ${name}, name_looks = ${await looksOf(name)} WHERE id = ${userId} AND display_name IS NULL`);
}
