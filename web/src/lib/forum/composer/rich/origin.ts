import type { Node } from '@tiptap/pm/model';
import type { Editable } from '$backend/platform/markdown/index';

/** A block as it was opened, with its place in the text. */
export interface Origin extends Pick<Editable, 'lines' | 'indent' | 'sign'> {
  node: Node;
  start: number;
  end: number;
  /** Its place among `children` of the block around it. */
  index: number;
  children: Origin[];
}

export function originOf(
  node: Node,
  { span, content = [], lines, indent, sign }: Editable,
  index = 0,
): Origin {
  const inTable = node.type.name === 'tableRow' || node.type.name === 'tableCell';
  const children = content
    .flatMap((child, at) => (child.span || inTable ? [[node.child(at), child] as const] : []))
    .map(([child, editable], at) => originOf(child, editable, at));
  return { node, start: span?.[0] ?? 0, end: span?.[1] ?? 0, index, lines, indent, sign, children };
}

const isEmpty = (node: Node): boolean => node.isTextblock && node.childCount === 0;

const mayHaveBecome = ({ node: old }: Origin, node: Node): boolean =>
  node.type.name === 'listItem'
    ? (old.attrs.checked === null) === (node.attrs.checked === null)
    : old.sameMarkup(node);

/** For each of these blocks, the origin that it still is, or else the one that it was edited from. Their order is kept. */
export function pairUp(nodes: readonly Node[], origins: Origin[]): (Origin | undefined)[] {
  const pairs: (Origin | undefined)[] = nodes.map(() => undefined);
  // The editor hands back the very node that it did not touch. After an undo, it is only an equal one.
  const tests = [
    (origin: Origin, node: Node) => origin.node === node,
    (origin: Origin, node: Node) => origin.node.eq(node),
    (origin: Origin, node: Node) => !isEmpty(node) && mayHaveBecome(origin, node),
  ];
  for (const fits of tests) {
    let [from, nextPaired] = [0, 0];
    nodes.forEach((node, at) => {
      while (nextPaired < nodes.length && (nextPaired <= at || !pairs[nextPaired])) nextPaired++;
      const until = pairs[nextPaired]?.index ?? origins.length;
      for (let index = from; index < until && !pairs[at]; index++) {
        const origin = origins[index];
        if (origin && fits(origin, node)) pairs[at] = origin;
      }
      from = (pairs[at]?.index ?? from - 1) + 1;
    });
  }
  return pairs;
}
