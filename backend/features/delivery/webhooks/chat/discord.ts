// discord.com/developers/docs/resources/webhook#execute-webhook
import { version } from '../../../../platform/package-root.js';
import type { Format } from '../format.js';
import { composing, fitted } from './message.js';
import { byStatus } from './refusals.js';

const TITLE_CHARACTERS = 256;
const DESCRIPTION_CHARACTERS = 4096;
const THREAD_NAME_CHARACTERS = 100;
// Only a forum channel takes a thread's name, and only this refusal tells that it is one.
const NEEDS_THREAD = /"code":\s*220001\b/;

const asText = { escape: (character: string) => character.replace(/[\\*_~`|[\]<>#:-]/, '\\$&') };

export const discord: Format = {
  // 5 in two seconds, and 30 a minute in a channel.
  pace: { limit: 2, seconds: 5 },
  compose: composing(({ title, headline, excerpt, link }, webhook) => {
    const url = new URL(webhook.url);
    // Without this, a message that Discord drops is answered as a success.
    url.searchParams.set('wait', 'true');
    const embed = {
      author: { name: fitted(headline, TITLE_CHARACTERS) },
      title: fitted(title, TITLE_CHARACTERS, asText),
      description: fitted(excerpt, DESCRIPTION_CHARACTERS, asText) || undefined,
      url: link.url,
    };
    const message = { embeds: [embed], allowed_mentions: { parse: [] } };
    return {
      url,
      // It may block a request that names itself in any other form.
      headers: { 'user-agent': `DiscordBot (${new URL(link.url).origin}, ${version})` },
      body: JSON.stringify(message),
      amend: ({ reason }) =>
        NEEDS_THREAD.test(reason ?? '')
          ? JSON.stringify({ ...message, thread_name: fitted(title, THREAD_NAME_CHARACTERS) })
          : undefined,
    };
  }),
  refusalIn: byStatus,
};
