import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';
import { audience } from './scripts/lint/audience.js';
import { rooms } from './scripts/lint/rooms.js';
import { tables } from './scripts/lint/tables.js';

const layers = ['cli', 'server', 'transports', 'features', 'core', 'platform'];
const restrict = (files, patterns) => ({
  files,
  rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] },
});
const upwardsOf = (layer) =>
  layers.slice(0, layers.indexOf(layer)).map((above) => ({
    regex: `^(\\.\\./)+${above}/`,
    message: `Imports point down: ${layers.join(' > ')}.`,
  }));

const ONLY_TYPES = {
  regex: '^\\$backend/|/backend/',
  allowTypeImports: true,
  message: 'The site imports only types.',
};

export default defineConfig(
  { ignores: ['dist', 'data', '.cache', 'web/.svelte-kit'] },
  { linterOptions: { noInlineConfig: true }, languageOptions: { globals: globals.node } },
  js.configs.recommended,
  ts.configs.strict,
  svelte.configs.recommended,
  {
    files: ['backend/**/*.ts', 'migrations/*.ts'],
    extends: [ts.configs.recommendedTypeCheckedOnly],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  {
    files: ['web/**', 'test/**'],
    languageOptions: { globals: globals.browser },
    // The site is always served from the root, so links need no base path.
    rules: { 'svelte/no-navigation-without-resolve': 'off' },
  },
  {
    files: ['**/*.svelte', '**/*.svelte.ts'],
    languageOptions: { parserOptions: { parser: ts.parser } },
  },
  // It prints only what the server's Markdown renderer wrote.
  { files: ['web/src/lib/ui/{Kept,Prose}.svelte'], rules: { 'svelte/no-at-html-tags': 'off' } },
  ...layers.slice(1).map((layer) => restrict([`backend/${layer}/**`], upwardsOf(layer))),
  {
    files: ['backend/**'],
    plugins: { stoa: { rules: { audience, rooms, tables } } },
    rules: { 'stoa/rooms': 'error', 'stoa/tables': 'error' },
  },
  {
    files: ['backend/**'],
    // The rule itself, and what writes and names the columns.
    ignores: ['backend/features/forum/posts/{visibility,writing,write}.ts'],
    rules: { 'stoa/audience': 'error' },
  },
  {
    files: ['backend/**'],
    ignores: ['backend/features/forum/posts/write.ts'],
    rules: {
      'no-restricted-syntax': [
        'error',
        ...[
          String.raw`TemplateElement[value.raw=/\b(UPDATE|INSERT\s+INTO|DELETE\s+FROM)\s+(posts|comments)\b/i]`,
          String.raw`CallExpression[callee.property.name=/^(insert|update|upsert|save|delete|remove|increment|decrement|into|getRepository)$/][arguments.0.name=/^(Post|Comment)$/]`,
        ].map((selector) => ({
          selector,
          message: 'Only changePost and changeComment write posts and comments.',
        })),
      ],
    },
  },
  restrict(['web/**'], [ONLY_TYPES]),
  {
    ...restrict(
      ['web/src/lib/{forms,forum,i18n,islands,search,shell,ui}/**', 'web/src/lib/*.ts'],
      [
        ONLY_TYPES,
        { regex: '^\\$app/(state|forms|navigation)', message: 'A reading page has only $lib/host.' },
      ],
    ),
    ignores: ['web/src/lib/shell/under-sveltekit.ts'],
  },
);
