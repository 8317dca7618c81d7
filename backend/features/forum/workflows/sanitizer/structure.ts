import { generatedValues } from '../../../../platform/secrets/index.js';
import { type JsonNode, membersOf } from './json-tree.js';

/** The fields in which tools name a file's own nodes, links, groups and versions. */
const STRUCTURE =
  /^(?:_?id|uuid|z|g|wires|links|scope|name|type|class_type|(?:source|target)(?:Handle)?|parent(?:Id|Node)|(?:webhook|version|activeVersion|instance|template|workflow|project|creator)Id|errorWorkflow|(?:cnr|aux|flow|folder|user|\w*node)_id|ver|(?:code_)?hash|Node name for S&R)$/;
/** What a node is set to do. Only the rows of its lists have ids of the file's own. */
const SETTINGS = /^(?:parameters|widgets_values|env|pinData|staticData)$/;
/** What a node sends. */
const SENT = /^(?:headers?|query|qs|body|auth)$/i;

/** The generated values that hold the file together. A tool needs them wherever they are repeated. */
export function ownIdsOf(tree: JsonNode): Set<string> {
  const ids = new Set<string>();
  const add = (text: string): void => {
    for (const { start, end } of generatedValues(text)) ids.add(text.slice(start, end));
  };

  function visit(node: JsonNode, isStructure: boolean, inSettings: boolean): void {
    if (node.type === 'string' && isStructure) add(String(node.value));
    if (node.type === 'array') for (const item of node.children ?? []) visit(item, isStructure, inSettings);
    if (node.type !== 'object') return;
    for (const { name, value } of membersOf(node)) {
      if (SENT.test(name) || name === 'credentials') continue;
      // Some tools keep their nodes under their ids.
      if (!inSettings) add(name);
      const isOwn = inSettings ? name === 'id' && node.parent?.type === 'array' : STRUCTURE.test(name);
      visit(value, isOwn, inSettings || SETTINGS.test(name));
    }
  }
  visit(tree, false, false);
  return ids;
}
