import { Invalid, type App } from '../../../core/index.js';
import { sameSecret } from '../../../platform/secret-store.js';
import { SiteSettings } from '../../site/settings/index.js';

export const setupCode = ({ config, secret }: App): string =>
  config.server.setup_code || secret('setup').slice(0, 20);

/** Returns whether the code was still good. */
export async function retireSetupCode({ db }: App): Promise<boolean> {
  return Boolean((await db.orm.update(SiteSettings, { setup_done: false }, { setup_done: true })).affected);
}

/** Call it in the transaction that makes the administrator: the code then works once. */
export async function useSetupCode(app: App, code: string): Promise<void> {
  const matches = sameSecret(code.trim(), setupCode(app));
  if (!matches || !(await retireSetupCode(app))) throw new Invalid('setup_code', 'accounts:wrong_setup_code');
}
