// manual.yml holds what belongs to no single file: the sections, and each page's place, addresses and source language.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parse, stringify } from 'yaml';
import { z } from 'zod';
import { reading } from '../../../../platform/reading.js';
import { slugOf } from '../../store/index.js';
import type { Titles } from '../entities.js';
import { languageArgument, languageOf } from '../language-tags.js';
import { slugArgument } from '../page.js';

export const MANIFEST = 'manual.yml';
/** Holds an export's other releases. */
export const RELEASES_FOLDER = '_releases';
const words = z.string().regex(/^\P{Cc}{1,300}$/u, 'Expected one line of text');
const titles = z
  .record(z.string().refine(languageOf, 'Expected a language’s tag'), words)
  .transform((written): Titles =>
    Object.fromEntries(Object.entries(written).map(([tag, title]) => [languageOf(tag) ?? tag, title])),
  );
const position = z.coerce.number().min(-1e9).max(1e9);

const Manifest = z.object({
  manual: z.object({ key: words, title: titles.optional(), space: words.optional() }).optional(),
  /** The name of the pages beside it. */
  release: words.optional(),
  /** Each of these lies in a folder of its own. */
  releases: z.array(words).optional(),
  /** Folders that are languages, whatever they hold. */
  languages: z.array(languageArgument).optional(),
  sections: z
    .array(z.object({ key: words, title: titles.default({}), position: position.int().optional() }))
    .refine(
      (sections) => new Set(sections.map(({ key }) => key)).size === sections.length,
      'A key is listed twice',
    )
    .default([]),
  pages: z
    .array(
      z.object({
        path: z.string(),
        slug: slugArgument.overwrite(slugOf).optional(),
        section: words.optional(),
        position: position.optional(),
        label: titles.optional(),
        formerly: z.array(words).optional(),
        source_locale: languageArgument.optional(),
        outdated: z.stringbool().optional(),
        built_in: z.stringbool().optional(),
      }),
    )
    .default([]),
});
export type Manifest = z.output<typeof Manifest>;
export type PageNotes = Manifest['pages'][number];

export const parseManifest = (root: string, text = ''): Manifest =>
  reading(join(root, MANIFEST), () => Manifest.parse(parse(text, { schema: 'failsafe' }) || {}));

export const writeManifest = (root: string, manifest: Manifest): Promise<void> =>
  writeFile(join(root, MANIFEST), stringify(manifest));
