import {
  fallbacks,
  findSecrets,
  generatedValues,
  isPlaceholder,
  REDACTED,
  type Secret,
  secretKindOf,
} from '../../../../platform/secrets/index.js';
import { type JsonNode, membersOf, offsetsInText, parseJson } from './json-tree.js';
import { itemLabels, type Labels, memberLabels } from './labels.js';

/** One stretch of the JSON text to replace, and the path of the value that it lies in. */
export interface Edit extends Secret {
  /** As its author typed it, without the escapes of JSON. */
  value: string;
  replacement: string;
  path: string;
}

interface Place {
  text: string;
  path: string;
  labels: Labels;
  /** How many strings this JSON text is nested in. */
  nesting: number;
  /** Whether a value that only looks generated is to be replaced. */
  suspects: (value: string) => boolean;
}

const MAX_NESTING = 4;
const SETTING = /^(?:none|true|false|include|omit|same-origin|bearer|basic)$/i;
const SCHEME = /^=?(?:(?:Bearer|Basic|Token|Bot|Key) +)?/i;
const ANY_SCHEME = /^=?(?:[A-Za-z][A-Za-z-]{1,30} +(?=\S+$|\{\{))?/;

/** The edits that take every secret out of a JSON text, in the order of the text. */
export function editsOf(text: string, tree: JsonNode, suspects: Place['suspects']): Edit[] {
  const edits: Edit[] = [];
  collect(tree, { text, path: '', labels: { names: [] }, nesting: 0, suspects }, edits);
  return edits;
}

function collect(node: JsonNode, place: Place, edits: Edit[]): void {
  if (node.type === 'string') collectInString(node, place, edits);
  else if (node.type === 'number') collectNumber(node, place, edits);
  else if (node.type === 'object') collectInObject(node, place, edits);
  else if (node.children) {
    const labelsOf = itemLabels(node.children, place.labels);
    for (const [index, item] of node.children.entries()) {
      collect(item, { ...place, path: `${place.path}[${index}]`, labels: labelsOf(index) }, edits);
    }
  }
}

function collectInObject(object: JsonNode, place: Place, edits: Edit[]): void {
  const members = membersOf(object);
  const labelsOf = memberLabels(members, place.labels);
  for (const { name, key, value } of members) {
    // A key can be a secret too, and the path that is reported must not repeat it.
    const inKey = findSecrets(name);
    const path = place.path + pathStep(inKey.length > 0 ? REDACTED : name, place.path === '');
    const inside = inKey.map((secret) => editOf(secret, name, path));
    addFromString(key, inside, place, edits);
    collect(value, { ...place, path, labels: labelsOf(name) }, edits);
  }
}

const editOf = (secret: Secret, text: string, path: string): Edit => ({
  ...secret,
  value: text.slice(secret.start, secret.end),
  replacement: REDACTED,
  path,
});

function pathStep(name: string, isFirst: boolean): string {
  if (!/^[\p{L}_$][\p{L}\d_$-]{0,79}$/u.test(name)) return `[${JSON.stringify(name.slice(0, 80))}]`;
  return isFirst ? name : `.${name}`;
}

// A PIN may be saved as a number; a count or a switch that happens to have such a name is shorter.
function collectNumber({ offset, length }: JsonNode, { text, path, labels }: Place, edits: Edit[]): void {
  if (!/^\d{4,}$/.test(text.slice(offset, offset + length))) return;
  const kind = kindByName(labels, '');
  if (kind)
    edits.push({
      ...editOf({ kind, start: offset, end: offset + length }, text, path),
      replacement: `"${REDACTED}"`,
    });
}

function collectInString(node: JsonNode, place: Place, edits: Edit[]): void {
  const value = String(node.value);
  const named = namedSecrets(value, place.labels);
  const inside =
    (named.length > 0 ? undefined : editsOfNestedJson(value, place)) ??
    findSecrets(value, named, suspectedIn(value, place)).map((secret) => editOf(secret, value, place.path));
  addFromString(node, inside, place, edits);
}

const suspectedIn = (value: string, { suspects }: Place): Secret[] =>
  [...generatedValues(value)].filter(({ start, end }) => suspects(value.slice(start, end)));

function namedSecrets(value: string, labels: Labels): Secret[] {
  const kind = kindByName(labels, value) ?? labels.store;
  if (!kind || (kind !== 'password' && SETTING.test(value))) return [];
  const scheme = kind === 'authorization' ? ANY_SCHEME : SCHEME;
  const start = kind === 'password' ? 0 : (scheme.exec(value)?.[0].length ?? 0);
  return isPlaceholder(value.slice(start))
    ? [...fallbacks(kind, value)]
    : [{ kind, start, end: value.length }];
}

function kindByName({ names }: Labels, value: string): string | undefined {
  return names.map((name) => secretKindOf(name, value)).find(Boolean);
}

// Request bodies and headers are often JSON inside a string, which n8n starts with `=`.
function editsOfNestedJson(value: string, place: Place): Edit[] | undefined {
  if (place.nesting >= MAX_NESTING || !/^=?\s*[[{]/.test(value)) return undefined;
  const text = value.replace(/^=/, ' ');
  const parsed = parseJson(text);
  if (!('tree' in parsed)) return undefined;
  const edits: Edit[] = [];
  collect(parsed.tree, { ...place, text, nesting: place.nesting + 1 }, edits);
  return edits;
}

function addFromString(string: JsonNode, inside: Edit[], { text }: Place, edits: Edit[]): void {
  const offsetOf = offsetsInText(text, string);
  for (const edit of inside) {
    const replacement = JSON.stringify(edit.replacement).slice(1, -1);
    edits.push({ ...edit, start: offsetOf(edit.start), end: offsetOf(edit.end), replacement });
  }
}
