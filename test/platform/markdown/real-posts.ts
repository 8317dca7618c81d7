import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { root, sharedData } from '../../support/programs.js';

const real = sharedData('real');
const read = (name: string) =>
  name.endsWith('.tar.gz')
    ? execFileSync('tar', ['xzOf', join(real, name)], { maxBuffer: 1e8 }).toString()
    : gunzipSync(readFileSync(join(real, name))).toString();
const exports = real ? readdirSync(real).filter((name) => /^(github|discourse-d)/.test(name)) : [];
const json = exports.map(read).join('');
const valuesOf = (key: string): string[] =>
  [...json.matchAll(new RegExp(String.raw`"(?:${key})": ?("(?:[^"\\]|\\.)+")`, 'g'))].map(([, value]) =>
    JSON.parse(value),
  );

const guides = join(root, 'docs-content/en/forum');

/** Issues, comments and forum posts as people wrote them, where those are at hand. */
export const realPosts = valuesOf('body|raw');

/** The shorter of those, and our own guides. */
export const posts = [
  ...realPosts,
  ...readdirSync(guides).map((name) => readFileSync(join(guides, name), 'utf8')),
].filter((post) => post.length < 6000);

/** What Discourse itself set as a formula within a line. */
export const formulas = valuesOf('cooked').flatMap((html) =>
  [...html.matchAll(/<span class="math">([^<&\n]+)<\/span>/g)].map(([, tex]) => tex.trim()),
);
