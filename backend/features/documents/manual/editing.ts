import { z } from 'zod';
import { adminsInBrowser, operation } from '../../../core/index.js';
import { OFFERED_LOCALES, SOURCE_LOCALE } from '../../../platform/i18n.js';
import type { LoadedDocument } from '../store/index.js';
import { editionsOf } from './editions.js';
import { ManualPlace, ManualSection } from './entities.js';
import { Facts, factsOf } from './facts.js';
import { findPage } from './find.js';
import { languageArgument } from './language-tags.js';
import { languagesIn } from './languages.js';
import { isOutdated, lookUpPage, slugArgument } from './page.js';
import { placeOf } from './placement.js';
import { renderPage } from './render.js';
import { refuseGenerated } from './save.js';

const Text = z.object({ locale: z.string(), title: z.string(), body: z.string(), version: z.int() });

const withBody = (text: LoadedDocument): z.infer<typeof Text> => ({ ...text, body: text.file.body });

export const docEditable = operation({
  name: 'doc_editable',
  summary:
    'What an editor starts from: one language of a manual page, if it exists yet, beside the page’s source.',
  route: 'GET /docs/editables/*slug',
  access: adminsInBrowser,
  effect: 'read',
  input: z.object({ slug: slugArgument, locale: languageArgument }),
  output: Facts.extend({
    slug: z.string(),
    locale: z.string(),
    section: z.string(),
    section_title: z.string().optional().describe('The one that was set in Stoa.'),
    position: z.number().optional(),
    source: Text,
    text: Text.nullable(),
    translated_from: z.int().nullable(),
    outdated: z.boolean(),
    manual: z.string(),
    release: z.string().optional(),
  }),
  async run(context, { slug, locale }) {
    const { db } = context;
    const page = await findPage(context, slug);
    refuseGenerated(page);
    const { source } = page;
    const text = page.texts[locale];
    const place = placeOf(page, await db.orm.findOneBy(ManualPlace, { document_id: source.id }));
    const section = await db.orm.findOneBy(ManualSection, { edition: source.edition, key: place.sectionKey });
    return {
      slug: source.slug,
      locale,
      manual: page.edition.manual,
      release: page.edition.release ?? undefined,
      ...place,
      section_title: section?.edited_titles[locale],
      ...factsOf(text?.front_matter ?? {}, source.front_matter),
      source: withBody(source),
      text: text ? withBody(text) : null,
      translated_from: text?.source_version ?? null,
      outdated: text !== undefined && isOutdated(text, source),
    };
  },
});

export const docPreview = operation({
  name: 'doc_preview',
  summary: 'The HTML that a manual page would have with this body. Nothing is saved.',
  route: 'POST /docs/previews',
  access: adminsInBrowser,
  effect: 'read',
  background: true,
  input: z.object({
    slug: slugArgument.default('new'),
    locale: languageArgument,
    title: z.string(),
    body: z.string(),
  }),
  output: z.object({ html: z.string() }),
  async run(context, { slug, ...text }) {
    const path = (await lookUpPage(context.db, slug))?.source.path ?? slug;
    return {
      html: await renderPage(context, await editionsOf(context), { ...text, slug, path }),
    };
  },
});

export const docLanguages = operation({
  name: 'doc_languages',
  summary:
    'The languages that an editor offers: those that pages are written in, and then the site’s others.',
  route: 'page',
  access: adminsInBrowser,
  effect: 'read',
  input: z.object({}),
  output: z.object({ languages: z.array(z.string()) }),
  async run(context) {
    const written = await languagesIn(context.db, await editionsOf(context));
    return { languages: [...new Set([SOURCE_LOCALE, ...written, ...OFFERED_LOCALES])] };
  },
});
