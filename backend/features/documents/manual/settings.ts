// What doc_upsert says about a page besides its text, and how that gets into the front matter.
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { filledText, text, type Context } from '../../../core/index.js';
import type { Locale } from '../../../platform/i18n.js';
import { editDocumentFile, fieldOf, type FrontMatter } from '../store/index.js';
import { ManualPlace } from './entities.js';
import { factsOf, isoDate, POSITION_KEYS, statedPosition, statedSection } from './facts.js';
import { findPage } from './find.js';
import type { ManualPage } from './page.js';
import { placeOf } from './placement.js';
import { savePage } from './save.js';
import { retitleSection } from './sections.js';

export const settings = {
  section: filledText(100)
    .trim()
    .optional()
    .describe('A section’s key. A new page goes to its slug’s first folder.'),
  section_title: filledText(100).trim().optional().describe('Names the page’s section in this locale.'),
  position: z
    .number()
    .min(-1e9)
    .max(1e9)
    .optional()
    .describe('The page’s place in its section: lower comes first.'),
  clear: z
    .array(z.enum(['section', 'section_title', 'position']))
    .optional()
    .describe('Fields to empty.'),
  applies_to: text(200).trim().optional().describe('Such as a range of versions.'),
  last_verified: z
    .string()
    .overwrite((written) => isoDate(written.trim()))
    .refine((day) => day === '' || z.iso.date().safeParse(day).success, { error: 'manual:not_a_day' })
    .optional()
    .describe('The day that the page was last checked, as YYYY-MM-DD.'),
  sources: z
    .array(filledText(500).trim())
    .max(20)
    .optional()
    .describe('Addresses or names of what it rests on.'),
};

type Settings = z.output<z.ZodObject<typeof settings>> & { locale: Locale; title?: string; note?: string };

function cleared({ clear = [] }: Settings, frontMatter: FrontMatter): FrontMatter {
  const keys = [
    ...(clear.includes('position') ? POSITION_KEYS : []),
    ...(clear.includes('section') && statedSection(frontMatter) ? ['section'] : []),
  ];
  return Object.fromEntries(
    keys.filter((key) => fieldOf(frontMatter, key) !== undefined).map((key) => [key, null]),
  );
}

/** Only what differs is written, so that a file keeps its form, its comments and its other keys. */
export function fileAfter(
  edit: Settings,
  body: string,
  { path, edition }: { path: string; edition: string },
  page?: ManualPage,
  listed?: ManualPlace | null,
): string {
  const current = page?.texts[edit.locale];
  const inherited = current === page?.source ? {} : page?.source.front_matter;
  const now = {
    title: current?.title,
    ...placeOf(page ?? { source: { path, edition, front_matter: {} }, texts: {} }, listed),
    ...factsOf(current?.front_matter ?? {}, inherited),
  };

  const changes = cleared(edit, current?.front_matter ?? {});
  for (const name of ['title', 'section', 'position', 'applies_to', 'last_verified', 'sources'] as const) {
    if (edit[name] !== undefined && !isDeepStrictEqual(edit[name], now[name] ?? ''))
      changes[name] = edit[name];
  }
  if (current && Object.keys(changes).length === 0) {
    if (body === current.file.body) return current.file.text;
    // Without a title of its own to write, an edit leaves the head of the file as it is.
    const whole = current.file.text.replace(/\r\n?/g, '\n');
    const head = whole.slice(0, whole.length - current.file.body.length);
    if (!edit.title && (head.endsWith('\n') || !/^\s*(---|\+\+\+)/.test(head + body))) return head + body;
  }
  return editDocumentFile(current?.file.text ?? '', { title: edit.title, ...changes }, body);
}

/** A page has one place, so a change of it must reach whatever else states one: its other language, and a sidebar. */
export async function settlePlace(context: Context, slug: string, edit: Settings): Promise<void> {
  const { db } = context;
  const { section, position, section_title, clear = [], note } = edit;
  const page = await findPage(context, slug);
  const document_id = page.source.id;
  for (const name of ['section', 'position'] as const)
    if (clear.includes(name)) await db.orm.update(ManualPlace, document_id, { [name]: null });

  for (const { path, locale, front_matter, file } of Object.values(page.texts)) {
    if (locale === edit.locale) continue;
    const changes = cleared(edit, front_matter);
    if (locale === page.source.locale) {
      if (section !== undefined && (statedSection(front_matter) ?? section) !== section)
        changes.section = section;
      if (
        position !== undefined &&
        fieldOf(front_matter, 'position') !== undefined &&
        statedPosition(front_matter) !== position
      )
        changes.position = position;
    }
    if (Object.keys(changes).length === 0) continue;
    await savePage(context, page, {
      path,
      slug,
      locale,
      content: editDocumentFile(file.text, changes, file.body),
      note,
    });
  }

  if (!section_title && !clear.includes('section_title')) return;
  const place = placeOf(await findPage(context, slug), await db.orm.findOneBy(ManualPlace, { document_id }));
  await retitleSection(
    db,
    { edition: page.source.edition, key: place.sectionKey },
    edit.locale,
    section_title,
  );
}
