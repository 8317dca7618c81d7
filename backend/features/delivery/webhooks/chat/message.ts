import { translate } from '../../../../platform/i18n.js';
import { excerptOf } from '../../../../platform/markdown/index.js';
import { siteSettings } from '../../../site/settings/index.js';
import type { Format, Outgoing } from '../format.js';
import { payloadOf } from '../payload.js';
import type { Delivery, Webhook } from '../webhook.js';

const EXCERPT_CHARACTERS = 200;
const QUOTING: Delivery['event'][] = [
  'post.created',
  'comment.created',
  'comment.updated',
  'answer.accepted',
];

/** Each part is one line of plain text, and any may hold what a member wrote. */
export interface Message {
  title: string;
  /** The site's name and what happened. A bot that demands a keyword can be given that name. */
  headline: string;
  excerpt: string;
  link: { label: string; url: string };
}

/** Every service's mentions begin with `@` or `<`. A zero-width space after these ends them, and does not show. */
const defused = (text: string): string =>
  text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replace(/[@<]/g, '$&\u200b')
    .trim();

export const composing =
  (request: (message: Message, webhook: Webhook, delivery: Delivery) => Outgoing): Format['compose'] =>
  async (context, webhook, delivery) => {
    const payload = await payloadOf(context, delivery);
    if (!payload) return undefined;
    const { post_id, post, comment, url } = payload;
    const say = (key: string): string => translate(webhook.locale, key);
    const site = (await siteSettings(context)).name;
    const quoted = QUOTING.includes(delivery.event) ? (comment ?? post) : undefined;
    const facts = [
      site,
      say(`admin:event.${delivery.event}`),
      post && delivery.event === 'post.created' && say(`site:kind.${post.kind}`),
      post && delivery.event === 'post.status_changed' && say(`site:status.${post.status}`),
      quoted?.author?.username,
    ];
    const message = {
      title: defused(post_id ? `#${post_id} ${post?.title ?? ''}` : site),
      headline: defused(facts.filter(Boolean).join(' · ')),
      excerpt: defused(excerptOf(quoted?.body ?? '', EXCERPT_CHARACTERS, { forum: true })),
      link: { label: say('notifications:mail.open'), url },
    };
    return request(message, webhook, delivery);
  };

interface Measure {
  escape?: (character: string) => string;
  sizeOf?: (text: string) => number;
}

/** The text, escaped and at most `limit` long. It is never cut inside a character or an escape. */
export function fitted(
  text: string,
  limit: number,
  { escape = (character) => character, sizeOf = ({ length }) => length }: Measure = {},
): string {
  const pieces = [...text].map(escape);
  if (sizeOf(pieces.join('')) <= limit) return pieces.join('');
  let room = limit - sizeOf('…');
  return `${pieces.filter((piece) => (room -= sizeOf(piece)) >= 0).join('')}…`;
}
