import { endpointPath, type App, type McpEndpoint, type PathParams } from '../../../core/index.js';
import { ownOrigins } from '../../../platform/config/index.js';

/** What a token is issued for: one MCP endpoint. */
export interface ProtectedResource {
  endpoint: McpEndpoint;
  params: PathParams;
  path: string;
}

function decoded(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return '';
  }
}

/** It looks nothing up, so every slug answers alike. */
export function resourceAt({ endpoints }: App, path: string): ProtectedResource | undefined {
  const given = path.replace(/\/$/, '').split('/').map(decoded);
  for (const endpoint of endpoints.filter(({ anonymous }) => !anonymous)) {
    const pattern = endpoint.path.split('/');
    const fits = (part: string, index: number): boolean =>
      part.startsWith(':') ? /^\P{Cc}+$/u.test(given[index] ?? '') : part === given[index];
    if (pattern.length !== given.length || !pattern.every(fits)) continue;
    const params = Object.fromEntries(
      pattern.flatMap((part, index) => (part.startsWith(':') ? [[part.slice(1), given[index] ?? '']] : [])),
    );
    return { endpoint, params, path: endpointPath(endpoint, params) };
  }
  return undefined;
}

export function resourceNamed(app: App, address: string): ProtectedResource | undefined {
  const url = URL.parse(address);
  return url && ownOrigins(app.config).includes(url.origin) ? resourceAt(app, url.pathname) : undefined;
}

/** Codes and tokens must not cross a network in the clear. */
export function oauthIsSafe({ url }: App): boolean {
  const { protocol, hostname } = new URL(url('/'));
  return protocol === 'https:' || isLoopback(hostname);
}

export const isLoopback = (hostname: string): boolean => /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
