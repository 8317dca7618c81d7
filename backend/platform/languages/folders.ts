// Reads languages from disk. A language is a folder named by its tag, with one flat JSON file for each namespace.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { z } from 'zod';
import { reading } from '../reading.js';
import { OperatorError } from '../operator-error.js';

export type Messages = Record<string, string>;

export interface MessageFile {
  path: string;
  locale: string;
  namespace: string;
  messages: Messages;
}

const messages = z.record(z.string(), z.string('expected a text in quotes'), 'expected {"name": "text", …}');

const readingAt = <T>(path: string, read: () => T): T => reading(`Cannot read the messages in ${path}`, read);

/** Without what Git, macOS or Kubernetes keep in a folder. */
const pathsIn = (folder: string): string[] =>
  readingAt(folder, () => readdirSync(folder))
    .filter((name) => !name.startsWith('.'))
    .sort()
    .map((name) => join(folder, name));

function tagOf(folder: string): string {
  const tag = basename(folder).replaceAll('_', '-');
  if (!/^[a-z]{2,3}(-|$)/i.test(tag))
    throw new Error('name the folder by a language tag, such as fr or pt-BR');
  return new Intl.Locale(tag).baseName;
}

function readMessages(path: string): Messages {
  const text = new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path));
  // Translators' tools leave a message empty until it is translated.
  return Object.fromEntries(
    Object.entries(messages.parse(JSON.parse(text))).filter(([, said]) => said.trim()),
  );
}

export function readLanguages(root: string): MessageFile[] {
  return pathsIn(root).flatMap((folder) => {
    if (!readingAt(folder, () => statSync(folder)).isDirectory()) {
      if (!folder.endsWith('.json')) return [];
      throw new OperatorError(`${folder} belongs in its language's folder, such as ${join(root, 'fr')}.`);
    }
    const locale = readingAt(folder, () => tagOf(folder));
    return pathsIn(folder)
      .filter((path) => /\.json$/i.test(path))
      .map((path) => ({
        path,
        locale,
        namespace: basename(path).slice(0, -'.json'.length),
        messages: readingAt(path, () => readMessages(path)),
      }));
  });
}
