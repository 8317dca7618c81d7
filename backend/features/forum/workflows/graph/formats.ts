import { isRecord } from '../../../../core/index.js';
import type { Graph, GraphNode } from './graph.js';

type Fields = Record<string, unknown>;
type Edge = Graph['edges'][number];

const fields = (value: unknown): Fields => (isRecord(value) ? value : {});
const list = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const objects = (value: unknown): Fields[] => list(value).filter(isRecord);

/** The first of the values that can serve as a name. */
function text(...values: unknown[]): string {
  const found = values.find(
    (value) => (typeof value === 'string' && value !== '') || typeof value === 'number',
  );
  return typeof found === 'number' ? String(found) : typeof found === 'string' ? found : '';
}

// Tools wrap the graph when they export it with its settings: Langflow in `data`, Dify in `workflow.graph`.
const WRAPPERS = ['workflow', 'graph', 'data', 'flow', 'flows', 'prompt'];

/** Recognizes which tool wrote a document, and reads its nodes and edges. */
export function readGraph(document: unknown): Graph {
  return findGraph(document) ?? { format: 'unknown', nodes: [], edges: [] };
}

function findGraph(document: unknown): Graph | undefined {
  if (Array.isArray(document)) return nodeRed(objects(document)) ?? findGraph(fields(document[0]));
  if (!isRecord(document)) return undefined;
  const graph = n8n(document) ?? comfyEditor(document) ?? generic(document) ?? comfyApi(document);
  return WRAPPERS.reduce((found, wrapper) => found ?? findGraph(document[wrapper]), graph);
}

function n8n({ nodes, connections }: Fields): Graph | undefined {
  if (!Array.isArray(nodes) || !isRecord(connections)) return undefined;
  return {
    format: 'n8n',
    nodes: objects(nodes).map(({ name, type }) => ({
      id: text(name),
      label: text(name, type),
      type: text(type).split('.').at(-1) ?? '',
    })),
    edges: Object.entries(connections).flatMap(([from, outputs]) =>
      objects(Object.values(fields(outputs)).flat(2)).map(({ node }): Edge => [from, text(node)]),
    ),
  };
}

function nodeRed(entries: Fields[]): Graph | undefined {
  if (!entries.some(({ wires, type }) => Array.isArray(wires) || type === 'tab')) return undefined;
  const nodes = entries.filter(({ type }) => type !== 'tab' && type !== 'group');
  return {
    format: 'node-red',
    nodes: nodes.map(({ id, name, label, type }) => ({
      id: text(id),
      label: text(name, label, type),
      type: text(type),
    })),
    edges: nodes.flatMap(({ id, type, wires, links }) =>
      [...list(wires).flat(), ...(type === 'link out' ? list(links) : [])].map((to): Edge => [
        text(id),
        text(to),
      ]),
    ),
  };
}

function comfyEditor({ nodes, links, last_node_id }: Fields): Graph | undefined {
  const isComfy = last_node_id !== undefined || objects(nodes).some((node) => 'widgets_values' in node);
  if (!Array.isArray(nodes) || !isComfy) return undefined;
  return {
    format: 'comfyui',
    nodes: objects(nodes).map(({ id, title, type }) => ({
      id: text(id),
      label: text(title, type),
      type: text(type),
    })),
    edges: list(links).map((link) =>
      isRecord(link)
        ? [text(link.origin_id), text(link.target_id)]
        : [text(list(link)[1]), text(list(link)[3])],
    ),
  };
}

function comfyApi(document: Fields): Graph | undefined {
  const nodes = Object.entries(document).filter(([, node]) => 'class_type' in fields(node));
  if (nodes.length === 0) return undefined;
  return {
    format: 'comfyui',
    nodes: nodes.map(([id, node]) => {
      const { class_type, _meta } = fields(node);
      return { id, label: text(fields(_meta).title, class_type), type: text(class_type) };
    }),
    edges: nodes.flatMap(([id, node]) =>
      Object.values(fields(fields(node).inputs))
        .filter((input) => list(input).length === 2)
        .map((wire): Edge => [text(list(wire)[0]), id]),
    ),
  };
}

function generic({ nodes, edges, links, connections }: Fields): Graph | undefined {
  if (!Array.isArray(nodes) && !isRecord(nodes)) return undefined;
  const end = (value: unknown): string => text(value, fields(value).id, fields(value).node);
  return {
    format: 'generic',
    nodes: Object.entries(nodes).map(([key, node]) =>
      genericNode(node, Array.isArray(nodes) ? undefined : key),
    ),
    edges: list(edges ?? links ?? connections).map((edge) => {
      const { source, from, target, to } = fields(edge);
      return [end(source ?? from ?? list(edge)[0]), end(target ?? to ?? list(edge)[1])];
    }),
  };
}

function genericNode(node: unknown, mapKey: string | undefined): GraphNode {
  const { id, key, label, name, title, type, data } = fields(node);
  const inner = fields(data);
  return {
    id: text(mapKey, id, key, name, node),
    label: text(
      label,
      name,
      title,
      inner.label,
      inner.title,
      inner.name,
      fields(inner.node).display_name,
      mapKey,
      id,
      key,
      node,
    ),
    type: text(inner.type, type),
  };
}
