// In Node.js 20, an object literal that opens with a spread and goes on, as `{ ...row, url }` does, gets a shape of
// its own each time. Making and then reading such objects took an eighth of a list's time. `{ ...null, ...row, url }`
// is the same object, made in the ordinary way. Node.js 22 needs none of this.
import { readFileSync, writeFileSync } from 'node:fs';
import { parseSync, Visitor } from 'vite';

function rewrite(path) {
  const code = readFileSync(path, 'utf8');
  if (!/\{\s*\.\.\./.test(code)) return;
  const cuts = [0];
  new Visitor({
    ObjectExpression({ properties: [first, second] }) {
      if (second && first.type === 'SpreadElement') cuts.push(first.start);
    },
  }).visit(parseSync(path, code).program);
  cuts.sort((a, b) => a - b);
  writeFileSync(path, cuts.map((from, index) => code.slice(from, cuts[index + 1])).join('...null, '));
}

export function quickenSpreads(files) {
  for (const file of files) if (file.endsWith('.js')) rewrite(file);
}
