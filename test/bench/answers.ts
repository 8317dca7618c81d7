// How well, and how quickly, post_search answers over MCP. docs/search.md says what the data folder holds.
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { measureErrors } from './answers/errors.js';
import { measureManuals } from './answers/manuals.js';
import { measureSpeed } from './answers/speed.js';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string', default: 'manuals,errors,speed' },
    embedded: { type: 'boolean' },
    pages: { type: 'string', default: '5000' },
    posts: { type: 'string', default: '100000' },
  },
});
if (!positionals[0]) {
  console.error('Usage: npm run bench:answers -- DIR [--only manuals,errors,speed] [--pages N] [--posts N]');
  process.exit(2);
}
const data = resolve(process.env.INIT_CWD ?? '.', positionals[0]);

if (options.only.includes('manuals')) await measureManuals(data, options.embedded);
if (options.only.includes('errors')) await measureErrors(data, options.embedded);
if (options.only.includes('speed'))
  await measureSpeed(data, { pages: Number(options.pages), posts: Number(options.posts) }, options.embedded);
