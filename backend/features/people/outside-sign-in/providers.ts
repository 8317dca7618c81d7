import { z } from 'zod';
import { guests, NotFound, operation, perApp, type App } from '../../../core/index.js';
import { mailIsOn } from '../../../platform/mail/index.js';
import { takesPasswords } from '../accounts/index.js';
import { gitHubProvider } from './github.js';
import { openIdProvider } from './openid.js';
import { providerId, type Provider, type ProviderId } from './provider.js';

export const providersOf = perApp(({ config }): Provider[] => [
  ...(config.sign_in.oidc_issuer ? [openIdProvider(config)] : []),
  ...(config.sign_in.github_client_id ? [gitHubProvider(config)] : []),
]);

export function findProvider(app: App, id: ProviderId): Provider {
  const provider = providersOf(app).find((each) => each.id === id);
  if (!provider) throw new NotFound('accounts:no_provider');
  return provider;
}

export const signInOptions = operation({
  name: 'auth_options',
  summary: 'The outside providers that this site signs in with, and whether it sends mail.',
  route: 'GET /auth/options',
  access: guests,
  effect: 'read',
  input: z.object({}),
  output: z.object({
    providers: z.array(z.object({ id: providerId, name: z.string() })),
    passwords: z.boolean().describe('False where members sign in through a provider alone.'),
    mail_on: z.boolean(),
  }),
  run: async (context) => ({
    providers: providersOf(context),
    passwords: await takesPasswords(context),
    mail_on: mailIsOn(context.config),
  }),
});
