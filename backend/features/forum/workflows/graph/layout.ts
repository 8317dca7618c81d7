import { z } from 'zod';
import type { Graph, GraphNode } from './graph.js';
import { type Link, rankNodes } from './ranks.js';
import { arrangeRows, type Slot } from './rows.js';

export const Drawing = z.object({
  width: z.number(),
  height: z.number(),
  node_width: z.number(),
  node_height: z.number(),
  nodes: z.array(z.object({ label: z.string(), type: z.string(), x: z.number(), y: z.number() })),
  edges: z.array(z.object({ from: z.number(), to: z.number(), path: z.string().describe('SVG path data') })),
  omitted: z.number().describe('How many nodes of a very large workflow are left out'),
});
export type Drawing = z.infer<typeof Drawing>;

// A picture of more is unreadable, and the limits bound the work.
const MAX_NODES = 200;
const MAX_EDGES = 400;
const MAX_LANES = 3000;
const NODE = { width: 176, height: 48 };
const ROW_HEIGHT = 84;
const MARGIN = 12;
const LOOSE_PER_ROW = 3;
const NOTES = /^(?:stickyNote|comment|Note|MarkdownNote)$/;

/**
 * Lays a graph out from the top down, the way a page scrolls. `@dagrejs/dagre` cannot bound its work:
 * on 200 nodes with 400 long edges it takes up to five seconds and hundreds of megabytes.
 */
export function layOut(graph: Graph): Drawing {
  const steps = graph.nodes.filter(({ type }) => !NOTES.test(type));
  const nodes = steps.slice(0, MAX_NODES);
  const wanted = linksBetween(nodes, graph.edges);
  const rowOf = rowsOfNodes(nodes.length, wanted);
  let lanes = 0;
  const links = wanted.filter(([from, to]) => {
    const needed = Math.abs((rowOf.get(from) ?? 0) - (rowOf.get(to) ?? 0)) - 1;
    return needed === 0 || (lanes += needed) <= MAX_LANES;
  });
  const rows: Slot[][] = [];
  const addSlot = (row: number, width: number): Slot => {
    const slot = { width, row, x: 0, above: [], below: [] };
    (rows[row] ??= []).push(slot);
    return slot;
  };

  const slots = new Map([...rowOf].map(([node, row]) => [node, addSlot(row, NODE.width)]));
  const routes = links.map((link) =>
    routeThrough(
      link.flatMap((node) => slots.get(node) ?? []),
      addSlot,
    ),
  );
  arrangeRows(Object.values(rows));

  const all = rows.flat();
  const left = all.reduce((least, { x, width }) => Math.min(least, x - width / 2), Infinity);
  for (const slot of all) slot.x = Math.round(slot.x - left + MARGIN);
  return {
    width: all.reduce((most, { x, width }) => Math.max(most, x + width / 2), 0) + MARGIN,
    height: topOf(Math.max(rows.length - 1, 0)) + NODE.height + MARGIN,
    node_width: NODE.width,
    node_height: NODE.height,
    nodes: nodes.map(({ label, type }, index) => {
      const { x = 0, row = 0 } = slots.get(index) ?? {};
      return { label: printable(label), type: printable(type), x: x - NODE.width / 2, y: topOf(row) };
    }),
    edges: links.map(([from, to], index) => ({ from, to, path: pathAlong(routes[index] ?? []) })),
    omitted: steps.length - nodes.length,
  };
}

const topOf = (row: number): number => MARGIN + row * ROW_HEIGHT;

const printable = (name: string): string =>
  name
    .slice(0, 120)
    .toWellFormed()
    .replace(/\p{Cc}/gu, ' ');

function linksBetween(nodes: GraphNode[], edges: Graph['edges']): Link[] {
  const indexOf = new Map(nodes.map(({ id }, index) => [id, index]));
  const links = new Map<string, Link>();
  for (const [from, to] of edges.map((edge) => edge.map((id) => indexOf.get(id)))) {
    if (from !== undefined && to !== undefined && from !== to) links.set(`${from}-${to}`, [from, to]);
  }
  return [...links.values()].slice(0, MAX_EDGES);
}

// Nodes that are joined to nothing fill rows of their own at the bottom.
function rowsOfNodes(count: number, links: Link[]): Map<number, number> {
  const { ranks, order } = rankNodes(count, links);
  const joined = new Set(links.flat());
  const firstFree = Math.max(-1, ...[...joined].map((node) => ranks[node] ?? 0)) + 1;
  let loose = 0;
  return new Map(
    order.map((node) => [
      node,
      joined.has(node) ? (ranks[node] ?? 0) : firstFree + Math.floor(loose++ / LOOSE_PER_ROW),
    ]),
  );
}

/** The slots that an edge passes, with a lane in each row between its ends so that it crosses no node. */
function routeThrough([from, to]: Slot[], addSlot: (row: number, width: number) => Slot): Slot[] {
  if (!from || !to) return [];
  const [top, bottom] = from.row < to.row ? [from, to] : [to, from];
  const route = [top];
  for (let upper = top; upper !== bottom;) {
    const lower = upper.row + 1 < bottom.row ? addSlot(upper.row + 1, 0) : bottom;
    upper.below.push(lower);
    lower.above.push(upper);
    route.push((upper = lower));
  }
  return top === from ? route : route.reverse();
}

function pathAlong([first, ...rest]: Slot[]): string {
  if (!first) return '';
  const isDownward = first.row < (rest[0]?.row ?? 0);
  // An edge that loops back meets its nodes off centre, clear of the edges that go down.
  const xOf = ({ x, width }: Slot): number => (isDownward ? x : x + width / 4);
  const entry = ({ row }: Slot): number => topOf(row) + (isDownward ? 0 : NODE.height);
  const exit = ({ row }: Slot): number => topOf(row) + (isDownward ? NODE.height : 0);
  const curves = rest.map((slot, index) => {
    const previous = rest[index - 1] ?? first;
    const middle = (exit(previous) + entry(slot)) / 2;
    const curve = `C${xOf(previous)} ${middle} ${xOf(slot)} ${middle} ${xOf(slot)} ${entry(slot)}`;
    return index < rest.length - 1 ? `${curve}V${exit(slot)}` : curve;
  });
  return `M${xOf(first)} ${exit(first)}${curves.join('')}`;
}
