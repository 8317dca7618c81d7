import { createHmac, randomInt } from 'node:crypto';
import { unique, type Site } from '../../support/index.js';

/** A repository that sends a site the webhooks that GitHub would. */
export function aRepository(site: Site, secret: string, fields = {}) {
  const full_name = `sample/${unique('repo')}`;
  const repository = {
    id: randomInt(2 ** 40),
    full_name,
    private: false,
    default_branch: 'trunk',
    ...fields,
  };
  let clock = Date.UTC(2026, 0, 1);

  const post = (event: string, body: string, headers = {}) =>
    fetch(`${site.url}/api/v1/integrations/github`, {
      method: 'POST',
      body,
      headers: {
        'content-type': 'application/json',
        'x-github-event': event,
        'x-hub-signature-256': `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`,
        ...headers,
      },
    });

  /** Returns what redelivers it. */
  async function send(event: string, payload: object) {
    const body = JSON.stringify({ ...payload, repository });
    async function deliver() {
      const response = await post(event, body);
      if (!response.ok) throw new Error(`${response.status} ${await response.text()}`);
    }
    await deliver();
    return deliver;
  }

  const pull = (action: string, { number = 1, into = 'trunk', merged = false, ...text }) =>
    send('pull_request', {
      action,
      pull_request: {
        number,
        html_url: `https://github.com/${full_name}/pull/${number}`,
        title: 'Mend the export',
        state: merged || action === 'closed' ? 'closed' : 'open',
        merged,
        updated_at: new Date((clock += 1000)).toISOString(),
        base: { ref: into },
        ...text,
      },
    });

  const push = (branch: string, messages: Record<string, string>, fields = {}) =>
    send('push', {
      ...fields,
      ref: `refs/heads/${branch}`,
      commits: Object.entries(messages).map(([id, message]) => ({
        id,
        message,
        url: `https://github.com/${full_name}/commit/${id}`,
      })),
    });

  return { repository, post, send, pull, push };
}
