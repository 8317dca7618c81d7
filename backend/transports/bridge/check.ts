import { version } from '../../platform/package-root.js';
import { post, refusalIn, unreachable, type Message, type Remote, type Reply } from './post.js';

export const EXIT = { works: 0, wrongAddress: 2, wrongCredential: 3, notNow: 4 };

export interface Verdict {
  status: number;
  text: string;
}

const PATIENCE_MS = 20_000;

const wrongAddress = (why: string): Verdict => ({
  status: EXIT.wrongAddress,
  text: `The address is wrong. ${why}`,
});

function blame({ token }: Remote, reply: Reply): Verdict {
  const { status, headers } = reply.response;
  if (status === 401 && headers.get('www-authenticate')?.includes('resource_metadata')) {
    const why = token ? refusalIn(reply) : 'STOA_TOKEN is not set.';
    return {
      status: EXIT.wrongCredential,
      text: `The address is right, but the credential is wrong. ${why}`,
    };
  }
  if (status === 429 || status >= 500)
    return { status: EXIT.notNow, text: `The server cannot answer now. ${refusalIn(reply)}` };
  return wrongAddress(refusalIn(reply));
}

export async function check(remote: Remote): Promise<Verdict> {
  const ask = (method: string, params: object): Promise<Reply> =>
    post(
      remote,
      { jsonrpc: '2.0', id: 1, method, params } satisfies Message,
      AbortSignal.timeout(PATIENCE_MS),
    );
  try {
    const clientInfo = { name: 'stoa-bridge', version };
    const greeting = await ask('initialize', { protocolVersion: '2025-11-25', capabilities: {}, clientInfo });
    const name = greeting.body?.result?.serverInfo?.name;
    if (!name) return blame(remote, greeting);
    const listing = await ask('tools/list', {});
    const tools = listing.body?.result?.tools;
    if (!tools) return blame(remote, listing);
    return {
      status: EXIT.works,
      text: `The address and the credential work: ${name} offers ${tools.length} tools.`,
    };
  } catch (error) {
    return wrongAddress(unreachable(remote, error));
  }
}
