import { z } from 'zod';
import {
  adminsInBrowser,
  download,
  guests,
  HOUR,
  NotFound,
  operation,
  type Context,
} from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { storeRedrawn } from '../../forum/attachments/index.js';
import { recordAudit } from '../../site/audit/index.js';
import { siteSettings } from '../../site/settings/index.js';
import { readSettings, Settings } from './settings.js';

const LOGO = { width: 512, height: 128, format: 'png' } as const;

async function replaceLogo(context: Context, key: string | null): Promise<z.infer<typeof Settings>> {
  const replaced = await context.transaction(async (tx) => {
    const { logo_key } = await tx.db.one<{ logo_key: string | null }>(
      sql`SELECT logo_key FROM site_settings FOR UPDATE`,
    );
    await tx.db.run(sql`UPDATE site_settings SET logo_key = ${key}`);
    if (key !== logo_key) await recordAudit(tx, 'site.logo', {});
    return logo_key;
  });
  if (replaced) await context.files.remove(replaced);
  return readSettings(context);
}

export const uploadLogo = operation({
  name: 'site_logo_upload',
  summary: "Set the site's logo from a PNG, JPEG, WebP, AVIF or GIF file. It is scaled down and drawn anew.",
  route: 'PUT /site/logo',
  access: adminsInBrowser,
  effect: 'update',
  upload: (limits) => limits.attachment_bytes,
  input: z.object({}),
  output: Settings,
  run: async (context) => replaceLogo(context, await storeRedrawn(context, context.upload, LOGO)),
});

export const removeLogo = operation({
  name: 'site_logo_remove',
  summary: "Go back to Stoa's own mark.",
  route: 'DELETE /site/logo',
  access: adminsInBrowser,
  effect: 'delete',
  input: z.object({}),
  output: Settings,
  run: (context) => replaceLogo(context, null),
});

export const showLogo = operation({
  name: 'site_logo',
  summary: "The site's logo, as PNG.",
  route: 'GET /site/logo',
  access: guests,
  effect: 'read',
  background: true,
  picture: true,
  input: z.object({}),
  output: download,
  async run(context) {
    const { logo_key } = await siteSettings(context);
    if (!logo_key) throw new NotFound('admin:site.no_logo');
    // Pages name it with its key in the address, so a new logo shows at once.
    return { type: 'image/png', body: await context.files.read(logo_key), inline: true, maxAge: 24 * HOUR };
  },
});
