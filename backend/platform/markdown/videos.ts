import { toString } from 'hast-util-to-string';
import type { Draft } from './tree/draft.js';
import { element, text } from './tree/nodes.js';

const UPLOAD = /^\/api\/v1\/attachments\/[0-9a-f]{32}$/;
const VIDEO_NAME = /\.(?:mp4|mov|webm|mkv)$/i;
// Each player asks for the start of its file.
const MOST_PLAYERS = 10;

/** An uploaded video gets a player. Its link stays, for a browser that cannot play that format. */
export function addPlayers(draft: Draft): void {
  for (const { element: node } of draft.links) {
    const { href, src = href, alt } = node.properties;
    const name = node.tagName === 'img' ? String(alt) : toString(node);
    if (typeof src !== 'string' || !UPLOAD.test(src) || !VIDEO_NAME.test(name) || draft.linked.has(node))
      continue;
    if (draft.count('players') > MOST_PLAYERS) return;
    Object.assign(
      node,
      element('span', { className: ['video'] }, [
        element('video', { src, controls: true, preload: 'metadata', ariaLabel: name }),
        element('a', { href: src }, [text(name)]),
      ]),
    );
  }
}
