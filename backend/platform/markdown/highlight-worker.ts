import { parentPort } from 'node:worker_threads';
import { createHighlighterCore } from 'shiki/core';
import { createOnigurumaEngine } from 'shiki/engine/oniguruma';
import { bundledLanguages } from 'shiki/langs';

export interface CodeSample {
  language: string;
  code: string;
}

export interface ColouredText {
  text: string;
  role?: string;
}

const scopesByRole = {
  comment: ['comment', 'punctuation.definition.comment', 'meta.diff'],
  keyword: ['keyword', 'storage', 'variable.language', 'markup.heading'],
  string: ['string', 'markup.inline.raw'],
  constant: ['constant', 'support.constant', 'entity.other.attribute-name'],
  function: ['entity.name.function', 'entity.name.command', 'support.function', 'entity.name.tag'],
  type: ['entity.name.type', 'entity.name.section', 'support.type', 'support.class'],
  inserted: ['markup.inserted'],
  deleted: ['markup.deleted'],
  '': ['keyword.operator', 'string.unquoted.argument'],
};

// A theme speaks only in colours, so each role gets a made-up one, and the stylesheet picks the real one.
const roles = Object.entries(scopesByRole).map(([role, scope], index) => ({
  role,
  scope,
  settings: { foreground: `#00000${index + 1}` },
}));
const roleByColour = new Map(roles.map(({ role, settings }) => [settings.foreground, role]));

const shiki = await createHighlighterCore({
  engine: createOnigurumaEngine(import('shiki/wasm')),
  themes: [{ name: 'roles', fg: '#000000', settings: roles }],
});

const isKnown = (language: string): language is keyof typeof bundledLanguages =>
  Object.hasOwn(bundledLanguages, language);

function colour({ language, code }: CodeSample): ColouredText[] {
  if (!isKnown(language)) return [{ text: code }];
  return shiki
    .codeToTokensBase(code, {
      lang: language,
      theme: 'roles',
      tokenizeMaxLineLength: 500,
      tokenizeTimeLimit: 0,
    })
    .flatMap((line, index) => [
      { text: index === 0 ? '' : '\n' },
      ...line.map(({ content, color = '' }) => ({ text: content, role: roleByColour.get(color) })),
    ]);
}

parentPort?.on('message', (samples: CodeSample[]) => {
  const languages = new Set(samples.map(({ language }) => language).filter(isKnown));
  void shiki
    .loadLanguage(...[...languages].map((language) => bundledLanguages[language]))
    .then(() => parentPort?.postMessage(samples.map(colour)));
});
