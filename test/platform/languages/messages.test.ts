import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../../support/index.js';

function readMessages(locale: string) {
  const folder = join(root, 'config/locales', locale);
  return new Map(
    readdirSync(folder).flatMap((file) =>
      Object.entries<string>(JSON.parse(readFileSync(join(folder, file), 'utf8'))).map(([name, text]) => [
        `${basename(file, '.json')}:${name}`,
        text,
      ]),
    ),
  );
}

const [en, zh] = ['en', 'zh'].map(readMessages);
// Chinese has one plural form.
const shared = [...en.keys()].filter((key) => !key.endsWith('_one'));
const placeholders = (text = '') => [...new Set(text.match(/\{\{\w+\}\}/g))].sort();

const sources = ['backend', 'web/src'].flatMap((folder) =>
  readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })
    .filter((file) => /\.(ts|svelte)$/.test(file))
    .map((file) => readFileSync(join(root, folder, file), 'utf8')),
);
const namespaces = [...new Set(shared.map((key) => key.split(':')[0]))].join('|');
const named = (pattern: string) =>
  sources.flatMap((source) => [...source.matchAll(new RegExp(pattern, 'g'))].map(([, key]) => key));

test('English and Chinese have the same messages, none of them empty', () => {
  expect([...zh.keys()].filter((key) => !key.endsWith('_one')).sort()).toEqual(shared.sort());
  expect([...en, ...zh].filter(([, text]) => text.trim() === '')).toEqual([]);
});

const shipped = readdirSync(join(root, 'config/locales')).filter((locale) => locale !== 'en');

test.each(shipped)('%s has the placeholders of English, and each plural form that it needs', (locale) => {
  const messages = readMessages(locale);
  const forms = new Intl.PluralRules(locale).resolvedOptions().pluralCategories;
  const differs = ([key, text]: string[]) =>
    !en.has(key) || !text.trim() || String(placeholders(text)) !== String(placeholders(en.get(key)));
  const counted = [...en.keys()]
    .filter((key) => key.endsWith('_one') && en.has(key.replace(/one$/, 'other')))
    .map((key) => key.slice(0, -'one'.length));
  const begun = counted.filter((key) => forms.some((form) => messages.has(key + form)));

  expect([...messages].filter(differs)).toEqual([]);
  expect(begun.length).toBeGreaterThan(10);
  expect(begun.flatMap((key) => forms.map((form) => key + form)).filter((key) => !messages.has(key))).toEqual(
    [],
  );
});

test('every message that the code names is there', () => {
  const whole = named(`['"]((?:${namespaces}):[\\w.-]+)['"]`);
  const beginnings = named(`\`((?:${namespaces}):[\\w.-]+)\\$\\{`).filter((key) => /[._]$/.test(key));

  const isGroup = (name: string) => shared.some((key) => key.startsWith(name.replace(/\.?$/, '.')));

  expect(whole.length).toBeGreaterThan(500);
  expect(whole.filter((key) => !en.has(key) && !en.has(`${key}_other`) && !isGroup(key))).toEqual([]);
  expect(beginnings.filter((beginning) => !shared.some((key) => key.startsWith(beginning)))).toEqual([]);
});
