// The imports and exports of an MDX page. They are parsed, and never run.
import { createRequire } from 'node:module';
import type * as Babel from '@babel/parser';
import type { Node, Statement } from '@babel/types';

/** Each name, such as `V` or `release.date`, with its text where that is written out. */
export type Names = [name: string, text: string | undefined][];

const LONGEST_TEXT = 300;

// The parser is large, and most sites never need it.
const load = createRequire(import.meta.url);

/** What these statements declare, or nothing if they are prose: "export default is the keyword". */
export function namesDeclaredIn(code: string, isDeclared: (name: string) => boolean): Names | undefined {
  const statements = statementsOf(code);
  const isMeant = (statement: Statement): boolean =>
    statement.type === 'ExportDefaultDeclaration' && statement.declaration.type === 'Identifier'
      ? isDeclared(statement.declaration.name) || /^[A-Z]/.test(statement.declaration.name)
      : /^(Import|Export)/.test(statement.type);
  return statements?.every(isMeant) ? statements.flatMap(namesOf) : undefined;
}

function statementsOf(code: string): Statement[] | undefined {
  const { parse } = load('@babel/parser') as typeof Babel;
  try {
    return parse(code, { sourceType: 'module', allowUndeclaredExports: true, plugins: ['jsx'] }).program.body;
  } catch {
    return undefined;
  }
}

function namesOf(statement: Statement): Names {
  if (statement.type === 'ImportDeclaration')
    return statement.specifiers.map(({ local }) => [local.name, undefined]);
  const declaration = statement.type === 'ExportNamedDeclaration' ? statement.declaration : undefined;
  if (declaration?.type === 'FunctionDeclaration') return [[declaration.id?.name ?? '', undefined]];
  if (declaration?.type !== 'VariableDeclaration') return [];
  return declaration.declarations.flatMap(({ id, init }) =>
    id.type === 'Identifier' ? valuesOf(id.name, init) : [],
  );
}

function valuesOf(name: string, value: Node | null | undefined): Names {
  if (value?.type !== 'ObjectExpression' || name.length > LONGEST_TEXT) {
    const text = textOf(value);
    return [[name, text !== undefined && text.length <= LONGEST_TEXT ? text : undefined]];
  }
  const fields = value.properties.flatMap((field) =>
    field.type === 'ObjectProperty' && field.key.type === 'Identifier' && !field.computed
      ? valuesOf(`${name}.${field.key.name}`, field.value)
      : [],
  );
  return [[name, undefined], ...fields];
}

function textOf(value: Node | null | undefined): string | undefined {
  if (value?.type === 'StringLiteral' || value?.type === 'NumericLiteral') return String(value.value);
  if (value?.type === 'TemplateLiteral' && value.expressions.length === 0)
    return value.quasis[0]?.value.cooked ?? undefined;
}
