// Stand-ins for the chat services. Each takes, refuses and pings as its service's documentation says.
import { createHmac } from 'node:crypto';
import type { Answer, Received } from './receiver.js';

export const BOT_SECRET = 'SEC-sample';

interface Service {
  signs?: boolean;
  /** Its answer, and if it took the message, what the room reads and whom that pings. */
  take(request: Received): { answer: Answer; shown?: string; pings?: string[] };
  /** How it says "too fast", and how long it then wants to be left alone. */
  tooFast: [Answer, seconds: number];
  /** How it says that the bot is gone. */
  gone: [Answer, words: string];
}

const HOUR_MS = 3_600_000;
const hmac = (key: string, text: string) => createHmac('sha256', key).update(text).digest('base64');
const within = (text: string, most: number) => text?.length > 0 && text.length <= most;
const found = (texts: string[], pattern: RegExp) => texts.flatMap((text) => text?.match(pattern) ?? []);

const slack: Service = {
  take({ body }) {
    const { text, blocks = [] } = JSON.parse(body);
    if (!text && blocks.length === 0) return { answer: [400, 'no_text'] };
    const fits = ({ type, text, elements }) =>
      type === 'header'
        ? text.type === 'plain_text' && within(text.text, 150)
        : (elements ?? [text]).every((part) => within(part.text, 3000));
    if (!blocks.every(fits)) return { answer: [400, 'invalid_blocks'] };
    const texts = blocks.flatMap((block) => block.elements ?? block.text).map((part) => part.text);
    return {
      answer: [200, 'ok'],
      shown: texts.join('\n').replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&'),
      pings: found([text, ...texts], /<[!@][^>]*>|@(everyone|channel|here)/g),
    };
  },
  tooFast: [[429, 'rate_limited', { 'retry-after': '90' }], 90],
  gone: [[404, 'no_service'], 'no_service'],
};

const discord: Service = {
  take({ body, query, headers }) {
    if (!/^DiscordBot \(http\S+, [\d.]+\)/.test(headers['user-agent']))
      return { answer: [403, { code: 40333 }] };
    const { content = '', embeds = [], allowed_mentions } = JSON.parse(body);
    const fits = ({ title, description = '-', author }) =>
      within(title, 256) && within(description, 4096) && within(author.name, 256);
    // Unless it is asked to wait, it does not tell that it dropped a message.
    if (query.get('wait') !== 'true') return { answer: [204] };
    if (content.length > 2000 || !embeds.every(fits))
      return { answer: [400, { code: 50035, message: 'Invalid Form Body' }] };
    const texts = [
      content,
      ...embeds.flatMap((embed) => [embed.author.name, embed.title, embed.description, embed.url]),
    ];
    return {
      answer: [200, { id: '1' }],
      shown: texts.join('\n').replace(/\\(\W|_)|[*_~`]/g, '$1'),
      pings: allowed_mentions?.parse.length === 0 ? [] : found(texts, /@(everyone|here)|<@[!&]?\d+>/g),
    };
  },
  tooFast: [
    [429, { message: 'You are being rate limited.', retry_after: 64.6 }, { 'retry-after': '65' }],
    65,
  ],
  gone: [[404, { code: 10015, message: 'Unknown Webhook' }], 'Unknown Webhook'],
};

const feishu: Service = {
  signs: true,
  take({ body }) {
    const { timestamp, sign, msg_type, card } = JSON.parse(body);
    if (Buffer.byteLength(body) > 20_000 || msg_type !== 'interactive')
      return { answer: [400, { code: 9499, msg: 'Bad Request' }] };
    if (sign !== hmac(`${timestamp}\n${BOT_SECRET}`, '') || Math.abs(timestamp * 1000 - Date.now()) > HOUR_MS)
      return { answer: [200, { code: 19021, msg: 'sign match fail' }] };
    const parts = card.elements.flatMap((element) => element.actions ?? element);
    const texts = [card.header.title.content, ...parts.flatMap(({ text, url }) => [text.content, url])];
    return {
      answer: [200, { code: 0, msg: 'success' }],
      shown: texts.join('\n'),
      pings: found(texts, /<at [^>]*>/g),
    };
  },
  tooFast: [[200, { code: 11232, msg: 'frequency limited' }], 60],
  gone: [[200, { code: 19001, msg: 'param invalid: incoming webhook access token invalid' }], '19001'],
};

const dingtalk: Service = {
  signs: true,
  take({ body, query }) {
    const { msgtype, link, at } = JSON.parse(body);
    const timestamp = Number(query.get('timestamp'));
    if (!query.has('key')) return { answer: dingtalk.gone[0] };
    if (
      query.get('sign') !== hmac(BOT_SECRET, `${timestamp}\n${BOT_SECRET}`) ||
      Math.abs(timestamp - Date.now()) > HOUR_MS
    )
      return { answer: [200, { errcode: 310000, errmsg: 'sign not match' }] };
    if (Buffer.byteLength(body) > 20_000)
      return { answer: [200, { errcode: 460101, errmsg: 'message too long' }] };
    if (msgtype !== 'link' || !link.title || !link.text || !link.messageUrl)
      return { answer: [200, { errcode: 40035, errmsg: 'missing parameter' }] };
    const texts = [link.title, link.text, link.messageUrl];
    return {
      answer: [200, { errcode: 0, errmsg: 'ok' }],
      shown: texts.join('\n'),
      pings: [...(at?.isAtAll ? ['all'] : []), ...found(texts, /@\d{11}/g)],
    };
  },
  tooFast: [[200, { errcode: 410100, errmsg: 'send too fast' }], 600],
  gone: [[200, { errcode: 300005, errmsg: 'token is not exist' }], 'token is not exist'],
};

const wecom: Service = {
  take({ body }) {
    const { msgtype, news } = JSON.parse(body);
    const [{ title, description = '', url }] = news?.articles ?? [{}];
    // The service itself would cut these, perhaps in the middle of a character.
    if (
      msgtype !== 'news' ||
      !title ||
      !url ||
      Buffer.byteLength(title) > 128 ||
      Buffer.byteLength(description) > 512
    )
      return { answer: [200, { errcode: 40058, errmsg: 'invalid parameter' }] };
    const texts = [title, description, url];
    return {
      answer: [200, { errcode: 0, errmsg: 'ok' }],
      shown: texts.join('\n'),
      pings: found(texts, /<@\w+>|@all/g),
    };
  },
  tooFast: [[200, { errcode: 45009, errmsg: 'api freq out of limit' }], 60],
  gone: [[200, { errcode: 93000, errmsg: 'invalid webhook url' }], 'invalid webhook url'],
};

export const SERVICES = { slack, discord, feishu, dingtalk, wecom };
