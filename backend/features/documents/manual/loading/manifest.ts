// manual.yml holds what belongs to no single file: the sections, and each page's place, addresses and source language.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parse, stringify } from 'yaml';
import { z } from 'zod';
import { LOCALES } from '../../../../platform/i18n.js';
import { messageOf, OperatorError } from '../../../../platform/operator-error.js';
import { slugOf } from '../../store/index.js';
import { slugArgument } from '../page.js';

export const MANIFEST = 'manual.yml';
const words = z.string().regex(/^\P{Cc}{1,300}$/u, 'Expected one line of text');
const titles = z.partialRecord(z.enum(LOCALES), words);
const position = z.coerce.number().min(-1e9).max(1e9);

const Manifest = z.object({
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
        source_locale: z.enum(LOCALES).optional(),
        outdated: z.stringbool().optional(),
        built_in: z.stringbool().optional(),
      }),
    )
    .default([]),
});
export type Manifest = z.output<typeof Manifest>;
export type PageNotes = Manifest['pages'][number];

export function parseManifest(root: string, text = ''): Manifest {
  try {
    return Manifest.parse(parse(text, { schema: 'failsafe' }) || {});
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new OperatorError(`${join(root, MANIFEST)}: ${cause}`);
  }
}

export const writeManifest = (root: string, manifest: Manifest): Promise<void> =>
  writeFile(join(root, MANIFEST), stringify(manifest));
