import type { ClientAuth, Configuration } from 'openid-client';
import { z } from 'zod';
import type { Config } from '../../../platform/config/index.js';
import { outsideText, pictureAddress, TIMEOUT_SECONDS, type Provider } from './provider.js';

const claim = outsideText.optional().catch(undefined);
const Claims = z.object({
  sub: z.string().regex(/^\P{Cc}{1,255}$/u),
  preferred_username: claim,
  name: claim,
  picture: pictureAddress,
  email: claim,
  // Some providers send it as text.
  email_verified: z.union([z.boolean(), z.stringbool()]).catch(false),
  // Some send a single group as text.
  groups: z
    .union([z.array(outsideText.catch('')), outsideText.transform((group) => [group])])
    .optional()
    .catch(undefined),
});

/**
 * The library's own Basic header also escapes `-`, `.` and `_`, and Google does not decode them.
 * Left as they are, they read the same to providers that decode and to those that do not.
 */
const withSecret =
  ({ oidc_client_id: id, oidc_client_secret: secret, oidc_auth_method }: Config['sign_in']): ClientAuth =>
  ({ token_endpoint_auth_methods_supported: offered }, _client, body, headers) => {
    if (oidc_auth_method === 'client_secret_post' || offered?.includes('client_secret_basic') === false) {
      body.set('client_id', id);
      body.set('client_secret', secret);
    } else {
      headers.set(
        'authorization',
        `Basic ${btoa(`${encodeURIComponent(id)}:${encodeURIComponent(secret)}`)}`,
      );
    }
  };

export function openIdProvider({ sign_in: settings }: Config): Provider {
  const { oidc_issuer, oidc_client_id, oidc_client_secret, oidc_name } = settings;
  let discovered: Configuration | undefined;

  async function discover(): Promise<Configuration> {
    const library = await import('openid-client');
    const execute = oidc_issuer.startsWith('http:') ? [library.allowInsecureRequests] : [];
    const authentication = oidc_client_secret ? withSecret(settings) : library.None();
    return library.discovery(new URL(oidc_issuer), oidc_client_id, {}, authentication, {
      execute,
      timeout: TIMEOUT_SECONDS,
    });
  }
  const client = async (): Promise<Configuration> => (discovered ??= await discover());

  return {
    id: 'oidc',
    name: oidc_name,
    get scope() {
      // A provider may refuse a scope that it does not know.
      const knowsGroups = discovered?.serverMetadata().scopes_supported?.includes('groups');
      return `openid profile email${knowsGroups ? ' groups' : ''}`;
    },
    client,
    async identify(callback, checks, withGroups) {
      const { authorizationCodeGrant, fetchUserInfo } = await import('openid-client');
      const configuration = await client();
      const { issuer, userinfo_endpoint } = configuration.serverMetadata();
      const tokens = await authorizationCodeGrant(configuration, callback, {
        ...checks,
        idTokenExpected: true,
      });
      const signed = Claims.parse(tokens.claims());
      const lacking = !signed.email || (withGroups && !signed.groups);
      const more =
        userinfo_endpoint && lacking
          ? Claims.parse(await fetchUserInfo(configuration, tokens.access_token, signed.sub))
          : signed;
      const {
        sub,
        preferred_username,
        name,
        picture,
        email = null,
        email_verified,
      } = signed.email ? signed : more;
      return {
        issuer,
        subject: sub,
        name: preferred_username ?? name ?? email ?? sub,
        full_name: name,
        picture_url: picture,
        email,
        email_verified,
        groups: signed.groups ?? more.groups ?? [],
      };
    },
  };
}
