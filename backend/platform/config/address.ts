import type { Config } from './schema.js';

const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];

/** The origin that links, cookies and OAuth use, with no slash at its end. */
export function publicOrigin({ server: { url, host, port } }: Config): string {
  if (url) return new URL(url).origin;
  const name = host === '0.0.0.0' || host === '::' ? 'localhost' : host;
  return new URL(`http://${name.includes(':') ? `[${name}]` : name}:${port}`).origin;
}

/** The origins under which a browser may show the site. */
export function ownOrigins(config: Config): string[] {
  const { url, port } = config.server;
  const local = url ? [] : LOOPBACK.map((name) => new URL(`http://${name}:${port}`).origin);
  return [publicOrigin(config), ...local];
}
