import { z } from 'zod';
import { Invalid, type App } from '../../../core/index.js';
import { siteSettings } from '../../site/settings/index.js';
import { User } from './user.js';

export const consentArgument = z
  .boolean()
  .optional()
  .describe('You accept the terms and have read the privacy policy. Needed where the site has either.');

/** An account that was imported, or made by mail or by the operator, is asked when it first gets a password. */
export const isYetToJoin = (user: User): boolean =>
  !user.consented_at && !user.password_hash && !user.browser_locale;

/** Call it in the transaction in which somebody joins. */
export async function takeConsent(app: App, userId: number, given?: boolean): Promise<void> {
  const { pages } = await siteSettings(app);
  if (!pages.includes('terms') && !pages.includes('privacy')) return;
  if (!given) throw new Invalid('consent', 'accounts:consent_needed');
  await app.db.orm.update(User, userId, { consented_at: new Date() });
}
