import { z } from 'zod';
import { guests, operation, type Actor, type App } from '../../../core/index.js';
import { REGISTRATION_MODES, siteSettings, type SiteSettings } from './site-settings.js';

export const SiteInfo = z.object({
  name: z.string(),
  description: z.string(),
  accent: z.string().describe('A colour, as #rrggbb.'),
  logo_url: z.string().nullable(),
  registration: z.enum(REGISTRATION_MODES),
  members_only: z.boolean(),
  setup_done: z.boolean(),
});
export type SiteInfo = z.infer<typeof SiteInfo>;

export function presentSite({ url }: App, settings: SiteSettings, { user }: Actor): SiteInfo {
  const { name, accent, logo_key, registration, members_only, setup_done } = settings;
  const logo_url = logo_key && url(`/api/v1/site/logo?v=${logo_key}`);
  const description = members_only && !user ? '' : settings.description;
  return { name, description, accent, logo_url, registration, members_only, setup_done };
}

export const siteInfo = operation({
  name: 'site_info',
  summary: "The site's name and look, and how one joins it.",
  route: 'GET /site',
  access: guests,
  effect: 'read',
  input: z.object({}),
  output: SiteInfo,
  run: async (context) => presentSite(context, await siteSettings(context), context.actor),
});
