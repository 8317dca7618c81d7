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
import { raw, sql } from '../../../platform/database/index.js';
import { removeFiles, storeRedrawn } from '../../forum/attachments/index.js';
import { recordAudit } from '../../site/audit/index.js';
import { siteSettings } from '../../site/settings/index.js';
import { readSettings, Settings } from './settings.js';

const WIDE = { width: 512, height: 128, format: 'png' } as const;
const LOGOS = {
  light: { column: 'logo_key', frame: WIDE },
  dark: { column: 'dark_logo_key', frame: WIDE },
  icon: { column: 'icon_key', frame: { width: 192, height: 192, format: 'png', fit: 'cover' } },
} as const;

const input = z.object({
  which: z
    .enum(['light', 'dark', 'icon'])
    .default('light')
    .describe("For light pages, for dark ones, or for the browser's tab."),
});

const replaceLogo = (
  context: Context,
  which: keyof typeof LOGOS,
  key: string | null,
): Promise<z.infer<typeof Settings>> =>
  context.transaction(async (tx) => {
    const column = raw(LOGOS[which].column);
    const { old } = await tx.db.one<{ old: string | null }>(
      sql`SELECT ${column} AS old FROM site_settings FOR UPDATE`,
    );
    await tx.db.run(sql`UPDATE site_settings SET ${column} = ${key}`);
    if (key !== old) await recordAudit(tx, 'site.logo');
    if (old) await tx.enqueue(removeFiles, { keys: [old] });
    return readSettings(tx);
  });

export const uploadLogo = operation({
  name: 'site_logo_upload',
  summary:
    "Set a logo or the site's icon from a PNG, JPEG, WebP, AVIF or GIF file. It is scaled down and drawn anew.",
  route: 'PUT /site/logo',
  access: adminsInBrowser,
  effect: 'update',
  upload: (limits) => limits.attachment_bytes,
  input,
  output: Settings,
  run: async (context, { which }) =>
    replaceLogo(context, which, await storeRedrawn(context, context.upload, LOGOS[which].frame)),
});

export const removeLogo = operation({
  name: 'site_logo_remove',
  summary: "Remove a logo or the site's icon.",
  route: 'DELETE /site/logo',
  access: adminsInBrowser,
  effect: 'delete',
  input,
  output: Settings,
  run: (context, { which }) => replaceLogo(context, which, null),
});

export const showLogo = operation({
  name: 'site_logo',
  summary: "A logo or the site's icon, as PNG.",
  route: 'GET /site/logo',
  access: guests,
  effect: 'read',
  background: true,
  picture: true,
  input,
  output: download,
  async run(context, { which }) {
    const key = (await siteSettings(context))[LOGOS[which].column];
    if (!key) throw new NotFound('admin:site.no_logo');
    // Pages name it with its key in the address, so a new logo shows at once.
    return { type: 'image/png', body: await context.files.read(key), inline: true, maxAge: 24 * HOUR };
  },
});
