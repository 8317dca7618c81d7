import { z } from 'zod';
import { guests, operation, type Actor, type App } from '../../../core/index.js';
import {
  LEGAL_PAGES,
  PARTS,
  REGISTRATION_MODES,
  SITE_PAGES,
  siteSettings,
  type SitePageName,
  type SiteSettings,
} from './site-settings.js';

const links = z.array(z.object({ label: z.string(), url: z.string() }));

export const SiteInfo = z.object({
  name: z.string(),
  description: z.string(),
  accent: z.string().describe('A colour, as #rrggbb.'),
  logo_url: z.string().nullable(),
  dark_logo_url: z.string().nullable(),
  icon_url: z.string().nullable(),
  header_links: links,
  footer_links: links,
  pages: z.array(z.enum(SITE_PAGES)).describe('Those that site_page gives you.'),
  parts: z.array(z.enum(PARTS)).describe('Those that appear on the site.'),
  registration: z.enum(REGISTRATION_MODES),
  members_only: z.boolean(),
  help_origins: z.array(z.string()).describe('The sites that may show the Help button.'),
  public_mcp: z.boolean().describe('Whether /mcp/public answers, with no token.'),
  setup_done: z.boolean(),
});
export type SiteInfo = z.infer<typeof SiteInfo>;

export const servesPublicMcp = ({ public_mcp, members_only }: SiteSettings): boolean =>
  public_mcp && !members_only;

export function pagesOnShow(
  { pages, banner_ends_on, members_only }: SiteSettings,
  { user }: Actor,
): SitePageName[] {
  if (members_only && !user) return LEGAL_PAGES.filter((name) => pages.includes(name));
  const bannerIsOver = banner_ends_on !== null && banner_ends_on < new Date().toISOString().slice(0, 10);
  return bannerIsOver ? pages.filter((name) => name !== 'banner') : pages;
}

export function presentSite({ url }: App, settings: SiteSettings, actor: Actor): SiteInfo {
  const { name, accent, registration, members_only, setup_done, footer_links, parts } = settings;
  const shutOut = members_only && !actor.user;
  const logo = (key: string | null, query = ''): string | null =>
    key && url(`/api/v1/site/logo?${query}v=${key}`);
  return {
    name,
    description: shutOut ? '' : settings.description,
    accent,
    logo_url: logo(settings.logo_key),
    dark_logo_url: logo(settings.dark_logo_key, 'which=dark&'),
    icon_url: logo(settings.icon_key, 'which=icon&'),
    header_links: shutOut ? [] : settings.header_links,
    footer_links,
    pages: pagesOnShow(settings, actor),
    parts,
    registration,
    members_only,
    help_origins: members_only ? [] : settings.help_origins,
    public_mcp: servesPublicMcp(settings),
    setup_done,
  };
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
