import type { StateCore, Token } from 'markdown-it';

const LETTER = String.raw`[\w\p{Script=Han}]`;
const ANY_NAME = String.raw`${LETTER}(?:[\w\p{Script=Han}-]{0,38}${LETTER})?`;
// Chinese runs on without a space, so a Latin name ends where Chinese begins, unless a space marks its end.
const NAME = String.raw`${ANY_NAME}(?=\s)|\w(?:[\w-]{0,38}\w)?|${ANY_NAME}`;
// Mail addresses, @scope/package, owner/repo#12 and #12ab34 are none of ours.
const REFERENCE = new RegExp(
  String.raw`(?<![\w@#/&])(@(?:${NAME})(?![\w@/-]|\.\w)|#[1-9]\d{0,9}(?!\w))`,
  'u',
);

/** Links @name and #123 in ordinary text. Code has tokens of its own, so it is never touched. */
export function linkReferences(state: StateCore): void {
  const token = (type: string, tag: string, nesting: -1 | 0 | 1, content = ''): Token =>
    Object.assign(new state.Token(type, tag, nesting), { content });

  function link(reference: string): Token[] {
    const open = token('link_open', 'a', 1);
    const target = reference.slice(1);
    if (reference.startsWith('@')) {
      open.attrs = [
        ['href', `/u/${encodeURIComponent(target)}`],
        ['class', 'mention'],
      ];
      open.meta = { mention: target };
    } else open.attrSet('href', `/posts/${target}`);
    return [open, token('text', '', 0, reference), token('link_close', 'a', -1)];
  }

  for (const block of state.tokens) {
    let openLinks = 0;
    block.children &&= block.children.flatMap((child) => {
      if (child.tag === 'a') openLinks += child.nesting;
      if (child.type !== 'text' || openLinks > 0) return child;
      return child.content
        .split(REFERENCE)
        .flatMap((part, index) => (index % 2 ? link(part) : token('text', '', 0, part)));
    });
  }
}
