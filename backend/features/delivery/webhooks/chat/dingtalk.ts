// A custom robot: open.dingtalk.com/document/group/custom-robot-access
import { createHash, createHmac } from 'node:crypto';
import type { Format } from '../format.js';
import type { Delivery } from '../webhook.js';
import { composing, fitted } from './message.js';
import { byCode } from './refusals.js';

const TITLE_CHARACTERS = 100;
const TEXT_CHARACTERS = 500;
const BUSY = -1;
const TOO_FAST = 410100;
const TOO_FAST_FORMERLY = 130101;
const TOO_MANY_A_MINUTE = 660026;
const BAN_SECONDS = 600;

function signed(address: string, secret: string): URL {
  const url = new URL(address);
  const timestamp = String(Date.now());
  url.searchParams.set('timestamp', timestamp);
  url.searchParams.set(
    'sign',
    createHmac('sha256', secret).update(`${timestamp}\n${secret}`).digest('base64'),
  );
  return url;
}

/** DingTalk shows a message with the same key only once, so a try whose answer was lost can be repeated. */
const keyOf = ({ message_id, repeats }: Delivery): string =>
  createHash('sha256').update(`${message_id} ${repeats}`).digest('hex').slice(0, 32);

export const dingtalk: Format = {
  takesSecret: true,
  // 20 a minute.
  pace: { limit: 5, seconds: 20 },
  compose: composing(({ title, headline, excerpt, link }, { url, secret }, delivery) => ({
    url: secret ? signed(url, secret) : url,
    // A link message has neither markup nor mentions.
    body: JSON.stringify({
      msgtype: 'link',
      msgUuid: keyOf(delivery),
      link: {
        title: fitted(title, TITLE_CHARACTERS),
        text: fitted(`${headline}\n${excerpt}`.trim(), TEXT_CHARACTERS),
        messageUrl: link.url,
      },
    }),
  })),
  refusalIn: byCode('errcode', 'errmsg', {
    [BUSY]: 0,
    [TOO_FAST]: BAN_SECONDS,
    [TOO_FAST_FORMERLY]: BAN_SECONDS,
    [TOO_MANY_A_MINUTE]: 60,
  }),
};
