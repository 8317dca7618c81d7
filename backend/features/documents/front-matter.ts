import { Document, isMap, isScalar, parseDocument, visit } from 'yaml';
import { Invalid } from '../../core/index.js';
import { messageOf } from '../../platform/operator-error.js';

export type FrontMatter = Record<string, unknown>;

const LARGEST_BYTES = 16_384;
const OPENING = /^\n*---[ \t]*\n/;
const CLOSING = /^(---|\.\.\.)[ \t]*(\n\n?|$)/m;

/** The body comes with plain line feeds, and without the blank line that follows the front matter. */
export function splitFrontMatter(text: string): { frontMatter: FrontMatter; body: string } {
  const { yaml, body } = split(text);
  return { frontMatter: yaml ? valuesOf(yaml) : {}, body };
}

/** Sets these keys, drops those that are null, and leaves the other keys and the comments of `text` alone. */
export function editDocumentFile(text: string, changes: FrontMatter, body: string): string {
  const yaml = split(text).yaml ?? new Document({});
  const keys = isMap(yaml.contents) ? yaml.contents.items.map(({ key }) => String(key)) : [];
  for (const [name, value] of Object.entries(changes)) {
    const key = keys.find((written) => written.toLowerCase() === name) ?? name;
    if (value === null) yaml.delete(key);
    else if (value !== undefined) yaml.set(key, yaml.createNode(value));
  }
  const isEmpty = isMap(yaml.contents) && yaml.contents.items.length === 0;
  return `---\n${isEmpty ? '' : yaml.toString({ lineWidth: 0 })}---\n\n${body}`;
}

export const writeDocumentFile = (frontMatter: FrontMatter, body: string): string =>
  editDocumentFile('', frontMatter, body);

/** The value of a key in any letter case. */
export function fieldOf(frontMatter: FrontMatter, name: string): unknown {
  return frontMatter[name] ?? Object.entries(frontMatter).find(([key]) => key.toLowerCase() === name)?.[1];
}

export function textOf(value: unknown): string | null {
  const isPlain = typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean';
  return (isPlain && String(value).trim()) || null;
}

function split(written: string): { yaml?: Document; body: string } {
  const text = written.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const start = OPENING.exec(text)?.[0].length;
  const closing = start === undefined ? null : CLOSING.exec(text.slice(start));
  if (start === undefined || !closing) return { body: text };

  const source = text.slice(start, start + closing.index);
  const body = text.slice(start + closing.index + closing[0].length);
  // Between two rules there may be prose, which has no key.
  if (!/^ *[^\s#:][^\n:]*:(\s|$)|^\{/m.test(source)) return { body: source.trim() === '' ? body : text };
  if (Buffer.byteLength(source) > LARGEST_BYTES) throw tooLarge();

  const yaml = parseDocument(source, { stringKeys: true, resolveKnownTags: false, logLevel: 'error' });
  const [error] = yaml.errors;
  if (!error) return isMap(yaml.contents) ? { yaml, body } : { body: text };
  const line = text.slice(0, start + error.pos[0]).split('\n').length;
  const reason = error.message.split(/ at line \d|\n/, 1).join('');
  throw new Invalid('frontmatter', 'documents:bad_yaml', { line, reason });
}

function valuesOf(yaml: Document): FrontMatter {
  visit(yaml, (_key, node) => {
    // Version 1.10 is not 1.1, and a long number keeps its digits.
    if (!isScalar(node) || typeof node.value !== 'number') return;
    if (String(node.value) !== node.source) node.value = node.source;
  });
  let json: string;
  try {
    json = JSON.stringify(yaml.toJS({ maxAliasCount: 100 }), refuseUnstorable);
  } catch (error) {
    throw new Invalid('frontmatter', 'documents:unusable_yaml', {
      reason: messageOf(error).split('\n', 1).join(''),
    });
  }
  if (json.length > 2 * LARGEST_BYTES) throw tooLarge();
  return JSON.parse(json) as FrontMatter;
}

function refuseUnstorable(key: string, value: unknown): unknown {
  const text = typeof value === 'string' ? `${key} ${value}` : key;
  if (text.includes('\0') || !text.isWellFormed()) throw new Error('NUL or half a surrogate pair');
  return value;
}

const tooLarge = (): Error =>
  new Invalid('frontmatter', 'documents:front_matter_too_large', { limit: LARGEST_BYTES });
