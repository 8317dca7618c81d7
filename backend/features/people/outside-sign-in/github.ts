import type { Configuration } from 'openid-client';
import { z } from 'zod';
import type { Config } from '../../../platform/config/index.js';
import { outsideText, pictureAddress, TIMEOUT_SECONDS, type Provider } from './provider.js';

const GitHubUser = z.object({
  id: z.int(),
  login: outsideText,
  name: outsideText.nullish(),
  avatar_url: pictureAddress,
});
// An app that may not read addresses gets an error here, and the person types theirs.
const Addresses = z
  .array(z.object({ email: outsideText, primary: z.boolean(), verified: z.boolean() }))
  .catch([]);

/** GitHub speaks plain OAuth, with no discovery and no ID token. */
export function gitHubProvider({
  sign_in: { github_url, github_client_id, github_client_secret },
}: Config): Provider {
  const { origin } = new URL(github_url);
  const api = origin === 'https://github.com' ? 'https://api.github.com' : `${origin}/api/v3`;
  const issuer = `${origin}/login/oauth`;

  async function client(): Promise<Configuration> {
    const library = await import('openid-client');
    const server = {
      issuer,
      authorization_endpoint: `${issuer}/authorize`,
      token_endpoint: `${issuer}/access_token`,
    };
    const configuration = new library.Configuration(server, github_client_id, github_client_secret);
    configuration.timeout = TIMEOUT_SECONDS;
    if (origin.startsWith('http:')) library.allowInsecureRequests(configuration);
    return configuration;
  }

  return {
    id: 'github',
    name: 'GitHub',
    scope: 'user:email',
    client,
    async identify(callback, checks) {
      const { authorizationCodeGrant, fetchProtectedResource } = await import('openid-client');
      const configuration = await client();
      const { access_token } = await authorizationCodeGrant(configuration, callback, checks);
      const read = async (path: string): Promise<unknown> =>
        (await fetchProtectedResource(configuration, access_token, new URL(api + path), 'GET')).json();
      const { id, login, name, avatar_url } = GitHubUser.parse(await read('/user'));
      const address = Addresses.parse(await read('/user/emails')).find(({ primary }) => primary);
      // The number, because a login can be given up and taken by somebody else.
      return {
        issuer,
        subject: String(id),
        name: login,
        full_name: name ?? undefined,
        picture_url: avatar_url,
        email: address?.email ?? null,
        email_verified: address?.verified ?? false,
      };
    },
  };
}
