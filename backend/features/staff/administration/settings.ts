import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import {
  adminsInBrowser,
  boundedCount,
  countUpTo,
  filledText,
  Invalid,
  operation,
  text,
  visitor,
  type App,
} from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { mailIsOn } from '../../../platform/mail/index.js';
import { authenticatorOf, hasProvider } from '../../people/accounts/index.js';
import { hasNoProvider } from '../../people/outside-sign-in/index.js';
import { recordAudit } from '../../site/audit/index.js';
import {
  FILE_KINDS,
  PARTS,
  presentSite,
  PROXY_FAULTS,
  proxyFaults,
  REGISTRATION_MODES,
  SiteInfo,
  SiteSettings,
  siteSettings,
  type SiteLink,
} from '../../site/settings/index.js';
import { links } from './links.js';

export const Settings = SiteInfo.extend({
  hold_first_posts: z.boolean(),
  file_kinds: z.array(z.enum(FILE_KINDS)),
  staff_two_step: z.boolean(),
  banner_ends_on: z.string().nullable(),
  provider_only: z.boolean(),
  members_without_provider: boundedCount
    .nullable()
    .describe('Null if the operator has set no outside provider.'),
  mail_on: z.boolean().describe('Whether the operator has set a mail server.'),
  proxy_faults: z.array(z.enum(PROXY_FAULTS)).describe('Settings that do not fit the proxy in front.'),
});

async function countWithoutProvider(app: App): Promise<number> {
  const members = sql`SELECT FROM users u WHERE u.kind = 'person' AND ${hasNoProvider(app)}`;
  return (await app.db.one<{ count: number }>(sql`SELECT ${countUpTo(members)} AS count`)).count;
}

export async function readSettings(app: App): Promise<z.infer<typeof Settings>> {
  const settings = await siteSettings(app);
  return {
    ...presentSite(app, settings, visitor),
    description: settings.description,
    header_links: settings.header_links,
    pages: settings.pages,
    banner_ends_on: settings.banner_ends_on,
    provider_only: settings.provider_only,
    members_without_provider: hasProvider(app) ? await countWithoutProvider(app) : null,
    help_origins: settings.help_origins,
    public_mcp: settings.public_mcp,
    hold_first_posts: settings.hold_first_posts,
    file_kinds: settings.file_kinds,
    staff_two_step: settings.staff_two_step,
    mail_on: mailIsOn(app.config),
    proxy_faults: await proxyFaults(app),
  };
}

export const showSettings = operation({
  name: 'site_settings',
  summary: 'All that administrators set for the site, and whether it can send mail.',
  route: 'GET /admin/settings',
  access: adminsInBrowser,
  effect: 'read',
  input: z.object({}),
  output: Settings,
  run: readSettings,
});

const colour = z
  .string()
  .trim()
  .toLowerCase()
  .refine((value) => /^#[0-9a-f]{6}$/.test(value), { error: 'admin:site.not_a_colour' });

const inWords = (item: string | SiteLink): string =>
  typeof item === 'string' ? item : `${item.label} (${item.url})`;

// It goes into a header, so nothing but a plain host may pass.
const PLAIN_ORIGIN = /^https?:\/\/[a-z\d.-]{1,253}(:\d+)?$/;
const originOf = (address: string): string => (URL.canParse(address) ? new URL(address).origin : '');

const origins = z
  .array(
    text(2000)
      .trim()
      .refine((address) => PLAIN_ORIGIN.test(originOf(address)), { error: 'admin:site.not_an_origin' }),
  )
  .max(30)
  .overwrite((addresses) => [...new Set(addresses.map(originOf))]);

export const updateSettings = operation({
  name: 'site_update',
  summary: "Change the site's name, look and rules of entry. What is left out stays as it is.",
  route: 'PATCH /admin/settings',
  access: adminsInBrowser,
  effect: 'idempotent',
  input: z.object({
    name: filledText(60).trim().optional(),
    description: text(300).trim().optional(),
    accent: colour.optional().describe('A colour, as #rrggbb.'),
    header_links: links(6).optional(),
    footer_links: links(12).optional(),
    banner_ends_on: z.iso.date().nullable().optional().describe('Its last day, in UTC. With null it stays.'),
    parts: z.array(z.enum(PARTS)).optional().describe('Those that appear on the site.'),
    provider_only: z.boolean().optional().describe('Nobody signs in or registers with a password.'),
    file_kinds: z.array(z.enum(FILE_KINDS)).optional().describe('What members may attach.'),
    registration: z.enum(REGISTRATION_MODES).optional(),
    members_only: z
      .boolean()
      .optional()
      .describe(
        'Visitors see nothing but the sign-in page. Turning it on changes open registration to invitation.',
      ),
    help_origins: origins
      .optional()
      .describe('The sites that may show the Help button, such as https://app.example.com.'),
    public_mcp: z
      .boolean()
      .optional()
      .describe('Agents may read what is public at /mcp/public, with no token.'),
    hold_first_posts: z
      .boolean()
      .optional()
      .describe("New members' first posts and comments await approval."),
    staff_two_step: z
      .boolean()
      .optional()
      .describe('Staff count as members until they have two-step sign-in on.'),
  }),
  output: Settings,
  run: (context, wanted) =>
    context.transaction(async (tx) => {
      if (wanted.staff_two_step && !(await authenticatorOf(tx, tx.actor.user.id)))
        throw new Invalid('staff_two_step', 'two-step:yours_first');
      const own = sql`SELECT FROM users u WHERE u.id = ${tx.actor.user.id} AND ${hasNoProvider(tx)}`;
      if (wanted.provider_only && (await tx.db.first(own)))
        throw new Invalid('provider_only', 'admin:site.link_yours_first');
      const before = await siteSettings(tx);
      // A wall with an open gate keeps nobody out. Opening it again takes a change of its own.
      const shutsGate = wanted.members_only && !before.members_only && before.registration === 'open';
      if (shutsGate && wanted.registration !== 'closed') wanted.registration = 'invitation';
      const changed = Object.entries(wanted).filter(
        ([name, value]) => value !== undefined && !isDeepStrictEqual(value, Reflect.get(before, name)),
      );
      if (changed.length > 0) {
        await tx.db.orm.update(SiteSettings, before.id, Object.fromEntries(changed));
        const told = changed.map(
          ([name, value]) => [name, Array.isArray(value) ? value.map(inWords).join(', ') : value] as const,
        );
        await recordAudit(tx, 'site.settings', Object.fromEntries(told));
      }
      return readSettings(tx);
    }),
});
