import type { Element, Root } from 'hast';
import { select, selectAll } from 'hast-util-select';
import { htmlToMarkdown, replaceWithText, wrapText } from '../../../../platform/html-to-markdown/index.js';
import { Unreadable } from '../records.js';

/** Turns the HTML that Discourse made of a post back into Markdown. */
export function cookedToMarkdown(html: string, siteUrl: string | undefined): string {
  try {
    return htmlToMarkdown(html, { base: siteUrl, prepare: removeDisplay }).trim();
  } catch (error) {
    if (error instanceof RangeError) throw new Unreadable('nested_too_deep');
    throw error;
  }
}

function removeDisplay(post: Root): void {
  const each = (selector: string, change: (element: Element) => unknown): void =>
    selectAll(selector, post).forEach((element) => change(element));
  each('img.avatar, a.anchor, .lightbox .meta, .quote-controls, svg', replaceWithText);
  each('img.emoji', (emoji) => replaceWithText(emoji, String(emoji.properties.alt ?? '')));
  each('a.mention', (mention) => (mention.tagName = 'span'));
  each('aside.onebox', toLink);
  each('code[class*=lang-]', (code) => {
    code.properties.className = [
      String(code.properties.className).replace(/^.*lang-([\w+#-]*).*$/, 'language-$1'),
    ];
  });
}

// A preview of another page was a bare address when it was written.
function toLink(preview: Element): void {
  const href = String(preview.properties.dataOneboxSrc ?? select('a', preview)?.properties.href ?? '');
  Object.assign(preview, { tagName: 'p', children: [wrapText('a', href, { href })] });
}
