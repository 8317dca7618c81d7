const NAME = /^(hidden_at|confidential)$/;
/** In SQL, a column may be selected, as in `p.id, p.confidential,`, and a quoted word is no column. */
const NOT_DECIDING = /'[^']*'|(?<=(?:,|\bSELECT)\s*)\w+\.(?:hidden_at|confidential)(?=\s*,|\s+FROM\b)/g;
const DECIDING = [
  'UnaryExpression',
  'BinaryExpression',
  'LogicalExpression',
  'ConditionalExpression',
  'IfStatement',
  'ReturnStatement',
  'ArrowFunctionExpression',
  'VariableDeclarator',
  'CallExpression',
];
const message = 'Ask mayRead, or another condition of forum/posts/visibility.ts, who sees a post.';

/** `hidden_at` and `confidential` may be declared, passed on and selected anywhere, and tested in one place. */
export const audience = {
  meta: { type: 'problem', schema: [] },
  create(context) {
    const report = (node) => context.report({ node, message });
    function checkSql(node) {
      const text = (node.value.raw ?? node.value).replace(NOT_DECIDING, '');
      if (/\b(hidden_at|confidential)\b/.test(text)) report(node);
    }
    function checkUse(node) {
      const use = node.parent.type === 'ChainExpression' ? node.parent : node;
      if (DECIDING.includes(use.parent.type) && use.parent.id !== use) report(node);
    }
    return {
      'TaggedTemplateExpression[tag.name="sql"] > TemplateLiteral > TemplateElement': checkSql,
      'CallExpression[callee.name=/^(raw|whether)$/] > TemplateLiteral > TemplateElement': checkSql,
      'CallExpression[callee.name="raw"] > Literal': checkSql,
      [`Identifier[name=${NAME}], MemberExpression[property.name=${NAME}]`]: checkUse,
      // A condition for TypeORM.
      [`CallExpression[callee.property.name=/^(find|exists|count)/] Property[key.name=${NAME}]`]: report,
      'ObjectExpression > Property[key.name="hidden_at"]': report,
    };
  },
};
