import { Forbidden, type App } from '../../../core/index.js';
import { siteSettings } from '../../site/settings/index.js';

export const hasProvider = ({ config: { sign_in } }: App): boolean =>
  Boolean(sign_in.oidc_issuer || sign_in.github_client_id);

/** Once the operator takes the last provider away, passwords work again: a site always has a way in. */
export const takesPasswords = async (app: App): Promise<boolean> =>
  !hasProvider(app) || !(await siteSettings(app)).provider_only;

export async function requirePasswords(app: App): Promise<void> {
  if (!(await takesPasswords(app))) throw new Forbidden('accounts:provider_only');
}
