import { createHash, generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import Provider from 'oidc-provider';

const CLIENT = { client_id: 'stoa', client_secret: 'a sample secret' };

export async function listen(handler: RequestListener) {
  const server = createServer(handler);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    stop: () => void server.close().closeAllConnections(),
  };
}

/** A real OpenID provider on loopback. Whoever types NAME on its page is NAME@example.com. */
export async function startOpenIdProvider(siteUrl: string) {
  const server = await listen(async (request, response) => {
    if (!request.url?.startsWith('/interaction/')) return provider.callback()(request, response);
    const accountId = new URLSearchParams(await text(request)).get('name');
    if (!accountId) {
      response.setHeader('content-type', 'text/html');
      return response.end(
        '<form method="post"><label>Name <input name="name"></label><button>Go</button></form>',
      );
    }
    const grant = new provider.Grant({ accountId, clientId: CLIENT.client_id });
    grant.addOIDCScope('openid profile email');
    await provider.interactionFinished(request, response, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    });
  });
  const provider = new Provider(server.url, {
    clients: [{ ...CLIENT, redirect_uris: [`${siteUrl}/login/oidc/callback`] }],
    claims: { email: ['email', 'email_verified'], profile: ['preferred_username'] },
    features: { devInteractions: { enabled: false } },
    cookies: { keys: ['sample'] },
    jwks: {
      keys: [generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' })],
    },
    ttl: { Interaction: 600, Session: 600, Grant: 600, AccessToken: 600, IdToken: 600 },
    findAccount: (_http, sub) => ({
      accountId: sub,
      claims: () => ({ sub, preferred_username: sub, email: `${sub}@example.com`, email_verified: true }),
    }),
  });
  const env = {
    STOA_SIGN_IN_OIDC_ISSUER: server.url,
    STOA_SIGN_IN_OIDC_CLIENT_ID: CLIENT.client_id,
    STOA_SIGN_IN_OIDC_CLIENT_SECRET: CLIENT.client_secret,
    STOA_SIGN_IN_OIDC_NAME: 'Sample ID',
  };
  return { env, stop: server.stop };
}

export interface GitHubUser {
  id: number;
  login: string;
  email: string;
  verified: boolean;
  name?: string;
  avatar_url?: string;
}

/** A stand-in for GitHub's token and user routes. Like GitHub, it answers a bad code with status 200. */
export async function startGitHub() {
  const grants = new Map<string, { user: GitHubUser; challenge: string | null }>();
  const server = await listen(async (request, response) => {
    const send = (body: unknown) =>
      response.setHeader('content-type', 'application/json').end(JSON.stringify(body));
    if (request.url === '/login/oauth/access_token') {
      const { code, code_verifier, client_secret } = Object.fromEntries(
        new URLSearchParams(await text(request)),
      );
      const proof = createHash('sha256').update(code_verifier).digest('base64url');
      const good = grants.get(code)?.challenge === proof && client_secret === CLIENT.client_secret;
      return send(
        good
          ? { access_token: code, token_type: 'bearer', scope: 'user:email' }
          : { error: 'bad_verification_code' },
      );
    }
    const user = grants.get(request.headers.authorization?.split(' ')[1] ?? '')?.user;
    if (request.url === '/api/v3/user') return send({ name: null, ...user, email: null });
    send([
      { email: 'old@example.com', primary: false, verified: true },
      { email: user?.email, primary: true, verified: user?.verified },
    ]);
  });
  return {
    stop: server.stop,
    env: {
      STOA_SIGN_IN_GITHUB_URL: server.url,
      STOA_SIGN_IN_GITHUB_CLIENT_ID: CLIENT.client_id,
      STOA_SIGN_IN_GITHUB_CLIENT_SECRET: CLIENT.client_secret,
    },
    /** The query with which the browser comes back once this user has agreed at `address`. */
    agree(address: string, user: GitHubUser) {
      const asked = new URL(address).searchParams;
      const code = randomUUID();
      grants.set(code, { user, challenge: asked.get('code_challenge') });
      return `?code=${code}&state=${asked.get('state')}`;
    },
  };
}

/** A stand-in for Google, which compares the Basic header with the id and secret as they are, undecoded. */
export async function startGoogle() {
  const extra: Record<string, unknown> = {};
  const [id, secret] = ['12-sample.apps.example.com', 'SAMPLE-a_b-c'];
  const server = await listen((request, response) => {
    const send = (body: unknown) =>
      response.setHeader('content-type', 'application/json').end(JSON.stringify(body));
    const issuer = server.url;
    if (request.method === 'GET')
      return send({
        issuer,
        authorization_endpoint: `${issuer}/auth`,
        token_endpoint: `${issuer}/token`,
        token_endpoint_auth_methods_supported: ['client_secret_post', 'client_secret_basic'],
      });
    if (request.headers.authorization !== `Basic ${btoa(`${id}:${secret}`)}`) {
      response.statusCode = 401;
      return send({ error: 'invalid_client' });
    }
    const iat = Math.floor(Date.now() / 1000);
    const claims = {
      iss: issuer,
      aud: id,
      sub: '7',
      iat,
      exp: iat + 600,
      email: 'ada@example.com',
      ...extra,
    };
    const parts = [{ alg: 'RS256' }, claims, 'signature'].map((part) => Buffer.from(JSON.stringify(part)));
    const id_token = parts.map((part) => part.toString('base64url')).join('.');
    send({ access_token: 'sample', token_type: 'Bearer', id_token });
  });
  const env = {
    STOA_SIGN_IN_OIDC_ISSUER: server.url,
    STOA_SIGN_IN_OIDC_CLIENT_ID: id,
    STOA_SIGN_IN_OIDC_CLIENT_SECRET: secret,
  };
  return { env, claims: extra, stop: server.stop };
}
