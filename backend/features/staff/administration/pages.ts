// The texts that the owner writes: the home page, the banner and the legal pages.
import { Column, Entity, PrimaryColumn } from 'typeorm';
import { z } from 'zod';
import {
  adminsInBrowser,
  done,
  guests,
  Invalid,
  localeArgument,
  NotFound,
  operation,
  text,
  time,
} from '../../../core/index.js';
import { quick, sql } from '../../../platform/database/index.js';
import { DEFAULT_LOCALE, type Locale } from '../../../platform/i18n.js';
import { forumRenderer } from '../../forum/posts/index.js';
import { recordAudit } from '../../site/audit/index.js';
import { pagesOnShow, SITE_PAGES, siteSettings, type SitePageName } from '../../site/settings/index.js';

const PAGE_CHARACTERS = 100_000;
const BANNER_CHARACTERS = 500;

@Entity('site_pages')
export class SitePage {
  @PrimaryColumn('text') name!: SitePageName;
  @PrimaryColumn('text') locale!: Locale;
  @Column('text') body!: string;
  @Column('timestamptz') updated_at!: Date;
}

const name = z.enum(SITE_PAGES);

export const showPage = operation({
  name: 'site_page',
  summary: "The site's terms, privacy policy, imprint, home page or banner, in your language if it has that.",
  route: 'GET /site/pages/:name',
  access: guests,
  effect: 'read',
  input: z.object({ name }),
  output: z.object({ locale: z.string(), body: z.string(), html: z.string(), updated_at: time }),
  async run(context, { name }) {
    const [settings, page] = await Promise.all([
      siteSettings(context),
      context.db.first<SitePage>(
        quick(sql`
        SELECT * FROM site_pages WHERE name = ${name}
        ORDER BY locale <> ${context.locale}, locale <> ${DEFAULT_LOCALE}, locale LIMIT 1`),
      ),
    ]);
    if (!page || !pagesOnShow(settings, context.actor).includes(name))
      throw new NotFound('admin:pages.not_found');
    return { ...page, html: await forumRenderer(context)(page.body) };
  },
});

export const listPageTexts = operation({
  name: 'site_page_texts',
  summary: 'One of those pages in each language that it is written in.',
  route: 'GET /admin/pages/:name',
  access: adminsInBrowser,
  effect: 'read',
  input: z.object({ name }),
  output: z.object({ items: z.array(z.object({ locale: z.string(), body: z.string() })) }),
  run: async ({ db }, { name }) => ({
    items: await db.orm.find(SitePage, { where: { name }, order: { locale: 'ASC' } }),
  }),
});

export const savePage = operation({
  name: 'site_page_save',
  summary: 'Write one of those pages in one language, as Markdown. An empty body removes that text.',
  route: 'PUT /admin/pages/:name',
  access: adminsInBrowser,
  effect: 'idempotent',
  input: z.object({ name, locale: localeArgument.optional(), body: text(PAGE_CHARACTERS) }),
  output: done,
  run: (context, { name, locale = DEFAULT_LOCALE, body }) =>
    context.transaction(async (tx) => {
      if (name === 'banner' && [...body].length > BANNER_CHARACTERS)
        throw new Invalid('body', 'errors:too_big_string', { limit: BANNER_CHARACTERS });
      await tx.db.run(sql`SELECT FROM site_settings FOR UPDATE`);
      const before = await tx.db.orm.findOneBy(SitePage, { name, locale });
      if ((before?.body ?? '') === body) return { ok: true };
      if (body.trim())
        await tx.db.orm.upsert(SitePage, { name, locale, body, updated_at: new Date() }, ['name', 'locale']);
      else await tx.db.orm.delete(SitePage, { name, locale });
      await tx.db.run(
        sql`UPDATE site_settings SET pages = ARRAY(SELECT DISTINCT name FROM site_pages ORDER BY name)`,
      );
      await recordAudit(tx, 'site.page', { page: `${name} (${locale})` });
      return { ok: true };
    }),
});
