// Which tags an author means, and which are only talked about. That shows in how they pair up.
import type { Token } from 'markdown-it';
import { decodeEntities, markdown } from '../parser.js';
import { attributesOf, isHtml, tagAt, VOIDS, type Tag } from '../syntax/tag.js';
import { endsUnasked } from './nesting.js';

/** The names of the tags that are opened, and with a slash of those that are closed, anywhere in the text. */
export function tagsWrittenIn(tokens: Token[], names = new Set<string>()): Set<string> {
  for (const { type, content, children } of tokens) {
    if (children) tagsWrittenIn(children, names);
    if (type !== 'tag' && type !== 'preformatted' && type !== 'colons_open' && type !== 'box_open') continue;
    for (const [, slash = '', name = ''] of content.matchAll(/<(\/?)([a-z][a-z\d.-]*)/gi))
      names.add(slash + (isHtml(name.toLowerCase()) ? name.toLowerCase() : name));
  }
  return names;
}

function leadsNowhere(tag: Tag): boolean {
  if (tag.name !== 'a' && tag.name !== 'img') return false;
  const attributes = attributesOf(tag);
  const address = attributes.get(tag.name === 'a' ? 'href' : 'src');
  if (address === undefined) return !attributes.has('name') && !attributes.has('id');
  return !markdown.validateLink(decodeEntities(address).trim());
}

/** Turns into text the tags of a post that would show nothing: "use <b> here", "an empty <div></div>". */
export function keepMentionedTags(tokens: Token[]): void {
  const unended = new Map<string, { token: Token; needsEnd: boolean }[]>();
  const keep = (token: Token): void => void (token.type = 'text_special');
  for (const { children, info } of tokens)
    children?.forEach((token, index) => {
      const tag = token.type === 'tag' && tagAt(token.content, 0);
      if (!tag) return;
      const inSentence = info !== 'tags' && !endsUnasked(tag.name);
      const isIdle = inSentence && !/\s(id|name)\s*=/.test(tag.attributes);
      if (!tag.closing && leadsNowhere(tag)) keep(token);
      if (VOIDS.has(tag.name)) return;
      if (tag.selfClosing) return isIdle ? keep(token) : undefined;
      const open = unended.get(tag.name) ?? [];
      unended.set(tag.name, open);
      if (!tag.closing) return void open.push({ token, needsEnd: tag.name === 'a' ? isIdle : inSentence });
      const start = open.pop();
      if (start?.needsEnd && start.token === children[index - 1] && !/\sid=/.test(start.token.content))
        keep(start.token);
      if (start && start.token.type !== 'tag') keep(token);
    });
  for (const { token, needsEnd } of [...unended.values()].flat()) if (needsEnd) keep(token);
}
