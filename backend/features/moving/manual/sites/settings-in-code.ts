// Settings that are code are never run. What they spell out can still be read.
import { posix } from 'node:path';
import { parse } from '@babel/parser';
import type { Node, ObjectMethod, ObjectProperty } from '@babel/types';
import { isRecord } from '../../../../core/index.js';
import { messageOf } from '../../../../platform/operator-error.js';
import type { Disk } from '../disk.js';

const ENDINGS = ['js', 'ts', 'mjs', 'mts', 'cjs'];
const DEEPEST = 30;

/** Stands for a value that only running the code would give. */
const COMPUTED = Symbol('computed');

export interface Setting {
  value: unknown;
  /** Its file and line. */
  place: string;
}

const isNode = (value: unknown): value is Node => isRecord(value) && typeof value.type === 'string';

function* nodesIn(node: Node): Generator<Node> {
  yield node;
  for (const child of Object.values(node).flat()) if (isNode(child)) yield* nodesIn(child);
}

const keyOf = ({ key, computed }: ObjectProperty | ObjectMethod): string | undefined =>
  key.type === 'StringLiteral' ? key.value : key.type === 'Identifier' && !computed ? key.name : undefined;

/** A file of settings, with the files that it imports by a relative name. */
export class SettingsInCode {
  readonly name: string | undefined;
  /** Why a file could not be read as code. */
  fault: string | undefined;
  private readonly files = new Map<string, Node[]>();

  constructor(
    private readonly disk: Disk,
    stems: string[],
  ) {
    this.name = this.find(stems);
    if (this.name) this.read(this.name);
  }

  /** Every property of this name, at any depth. */
  all(key: string): Setting[] {
    return this.where((node) => {
      const isProperty = node.type === 'ObjectProperty' || node.type === 'ObjectMethod';
      if (isProperty) return keyOf(node) === key ? node : undefined;
      const target =
        node.type === 'AssignmentExpression' && node.left.type === 'MemberExpression' && node.left;
      return target && target.property.type === 'Identifier' && target.property.name === key
        ? node
        : undefined;
    });
  }

  /** What follows this name in a list, as a plugin's options do. */
  optionsOf(plugin: RegExp): Setting[] {
    return this.where((node) => {
      const [name, options] = node.type === 'ArrayExpression' ? node.elements : [];
      return name?.type === 'StringLiteral' && plugin.test(name.value) ? (options ?? undefined) : undefined;
    });
  }

  text(key: string): string | undefined {
    return this.all(key)
      .map(({ value }) => value)
      .find((value) => typeof value === 'string');
  }

  private where(choose: (node: Node) => Node | undefined): Setting[] {
    return [...this.files].flatMap(([file, nodes]) =>
      nodes
        .flatMap((node) => choose(node) ?? [])
        .map((node) => ({ value: this.valueOf(node, 0), place: `${file}:${node.loc?.start.line}` })),
    );
  }

  private find(stems: string[]): string | undefined {
    return stems
      .flatMap((stem) => ENDINGS.map((ending) => this.disk.name(`${stem}.${ending}`)))
      .find((name) => this.disk.has(name));
  }

  private read(file: string): void {
    if (this.files.has(file)) return;
    this.files.set(file, []);
    try {
      const options = { sourceType: 'unambiguous', errorRecovery: true, attachComment: false } as const;
      const { program } = parse(this.disk.text(file) ?? '', { ...options, plugins: ['typescript'] });
      this.files.set(file, [...nodesIn(program)]);
    } catch (error) {
      this.fault = `${file}: ${messageOf(error)}`;
    }
    for (const node of this.files.get(file) ?? []) {
      const isRequire =
        node.type === 'CallExpression' && node.callee.type === 'Identifier' && node.callee.name === 'require';
      const source = isRequire ? node.arguments[0] : 'source' in node ? node.source : undefined;
      if (source?.type !== 'StringLiteral' || !source.value.startsWith('.')) continue;
      const stem = posix.join(posix.dirname(file), source.value.replace(/\.[cm]?[jt]s$/, ''));
      const imported = this.find([stem, `${stem}/index`]);
      if (imported) this.read(imported);
    }
  }

  private valueOf(node: Node | null | undefined, depth: number): unknown {
    const inner = (child: Node | null | undefined): unknown => this.valueOf(child, depth + 1);
    if (depth > DEEPEST) return COMPUTED;
    switch (node?.type) {
      case 'StringLiteral':
      case 'BooleanLiteral':
        return node.value;
      case 'TemplateLiteral':
        return node.expressions.length === 0 ? node.quasis[0]?.value.cooked : COMPUTED;
      case 'TSAsExpression':
      case 'TSSatisfiesExpression':
        return inner(node.expression);
      case 'ObjectProperty':
        return inner(node.value);
      case 'AssignmentExpression':
        return node.operator === '=' ? inner(node.right) : COMPUTED;
      case 'Identifier':
        return inner(this.constant(node.name));
      case 'ArrayExpression':
        return node.elements.flatMap((item) =>
          item?.type === 'SpreadElement' ? inner(item.argument) : [inner(item)],
        );
      case 'ObjectExpression':
        return Object.fromEntries(
          node.properties.flatMap((entry): [string, unknown][] => {
            if (entry.type !== 'SpreadElement')
              return [[keyOf(entry) ?? '', keyOf(entry) ? inner(entry) : COMPUTED]];
            const spread = inner(entry.argument);
            return isRecord(spread) ? Object.entries(spread) : [['', COMPUTED]];
          }),
        );
      default:
        return COMPUTED;
    }
  }

  /** What a name was declared as, unless it has two meanings or something is done to it later. */
  private constant(name: string): Node | null | undefined {
    const isNamed = (node: Node): boolean => node.type === 'Identifier' && node.name === name;
    const uses = [...this.files.values()].flat().filter((node) => {
      if (node.type === 'VariableDeclarator') return isNamed(node.id);
      if (node.type === 'AssignmentExpression') return isNamed(node.left);
      return node.type === 'MemberExpression' && isNamed(node.object);
    });
    return uses.length === 1 && uses[0]?.type === 'VariableDeclarator' ? uses[0].init : undefined;
  }
}

/** Nothing where any of it is computed. */
export function textsIn(value: unknown): string[] | undefined {
  const items: unknown[] = [value].flat();
  return items.every((item) => typeof item === 'string') ? items : undefined;
}
