import { z } from 'zod';
import { isNetwork } from '../outbound/index.js';

const ORIGIN = /^https?:\/\/[^/?#]+\/?$/i;

const count = z.int().min(1);
const optionalUrl = (protocol: RegExp, example: string): z.ZodString =>
  z.string().refine((value) => value === '' || (URL.canParse(value) && protocol.test(value)), {
    error: `expected an address such as ${example}`,
  });

export const configSchema = z.strictObject({
  server: z.strictObject({
    host: z.string().min(1),
    port: z.int().min(0).max(65535),
    url: optionalUrl(ORIGIN, 'https://forum.example.com, with no path'),
    data: z.string().min(1),
    trust_proxy: z.int().min(0),
    setup_code: z.string(),
    workers: count.max(256),
    metrics_token: z.string(),
    drain_seconds: count,
    log_level: z.enum(['debug', 'info', 'warn', 'error', 'silent']),
  }),
  database: z.strictObject({
    url: z.string().regex(/^(postgres(ql)?:\/\/|$)/, 'expected an address such as postgres://user@host/stoa'),
    pool_size: count,
    silence_seconds: count,
  }),
  uploads: z
    .strictObject({
      s3_url: optionalUrl(/^https?:/, 'https://my-bucket.s3.eu-west-1.amazonaws.com'),
      s3_region: z.string().min(1),
      s3_access_key: z.string(),
      s3_secret_key: z.string(),
      silence_seconds: count,
    })
    .refine((set) => !set.s3_url || (set.s3_access_key && set.s3_secret_key), {
      path: ['s3_secret_key'],
      error: 'needed with s3_url, as is s3_access_key',
    }),
  mcp: z.strictObject({
    allowed_origins: z.array(
      optionalUrl(ORIGIN, 'https://chat.example.com, with no path')
        .min(1)
        .transform((origin) => new URL(origin).origin),
    ),
  }),
  search: z.strictObject({
    meili_url: optionalUrl(/^https?:/, 'http://127.0.0.1:7700'),
    meili_key: z.string(),
    start_meilisearch: z.boolean(),
    // Meilisearch gives at most 1,000 hits, and one is spent on knowing that there are more.
    max_results: count.max(999),
  }),
  meaning: z.strictObject({
    model: z.string(),
    url: optionalUrl(/^https?:/, 'http://127.0.0.1:11434/v1'),
    key: z.string(),
    hub_url: optionalUrl(/^https?:/, 'https://huggingface.co').min(1),
    query_prefix: z.string(),
    text_prefix: z.string(),
    threads: count.max(64),
    wait_ms: count,
  }),
  languages: z.strictObject({ folder: z.string(), offered: z.array(z.string().min(1)) }),
  manual: z.strictObject({ folder: z.string() }),
  mail: z
    .strictObject({
      smtp_url: optionalUrl(/^smtps?:/, 'smtps://user:password@mail.example.com'),
      from: z.string(),
      // With a plus sign and a token, the first part must stay within 64 characters.
      in_address: z
        .string()
        .toLowerCase()
        .regex(
          /^(?:[\w.-]{1,31}@[\w.-]+)?$/,
          'expected an address such as forum@example.com, with no plus sign and at most 31 characters before the @',
        ),
      imap_url: optionalUrl(/^imaps?:/, 'imaps://user:password@mail.example.com'),
      dns_servers: z.array(z.string().regex(/^[\da-f.:[\]]+$/i, 'expected addresses such as 192.0.2.53')),
    })
    .refine((set) => !set.imap_url || set.in_address, {
      path: ['in_address'],
      error: 'needed with imap_url',
    }),
  sign_in: z
    .strictObject({
      oidc_issuer: optionalUrl(/^https?:/, 'https://id.example.com'),
      oidc_client_id: z.string(),
      oidc_client_secret: z.string(),
      oidc_auth_method: z.enum(['client_secret_basic', 'client_secret_post']),
      oidc_name: z.string().min(1),
      github_client_id: z.string(),
      github_client_secret: z.string(),
      github_url: optionalUrl(/^https?:/, 'https://github.com').min(1),
    })
    .refine((set) => !set.oidc_issuer || set.oidc_client_id, {
      path: ['oidc_client_id'],
      error: 'needed with oidc_issuer',
    })
    .refine((set) => !set.github_client_id || set.github_client_secret, {
      path: ['github_client_secret'],
      error: 'needed with github_client_id',
    }),
  oauth: z.strictObject({
    access_token_seconds: count,
    refresh_grace_seconds: z.int().min(0),
    idle_days: count,
  }),
  outbound: z.strictObject({
    allowed_networks: z.array(z.string().refine(isNetwork, 'expected networks such as 10.0.0.0/8')),
  }),
  imports: z.strictObject({
    upload_seconds: count,
    unfinished_jobs: count,
    convert_seconds: count,
    convert_memory_bytes: count,
    expanded_bytes: count,
    part_bytes: count,
    parts: count,
    crawl_pages: count,
    crawl_bytes: count,
    crawl_seconds: count,
    crawl_page_seconds: count,
  }),
  notifications: z.strictObject({ mail_delay_seconds: z.int().min(0), keep_days: count }),
  newcomers: z.strictObject({ nofollow_days: z.int().min(0), approvals_needed: count }),
  webhooks: z.strictObject({
    retries: z.int().min(0).max(12),
    retry_seconds: count,
    timeout_seconds: count,
    keep_days: count,
  }),
  rates: z.strictObject({
    enforce: z.enum(['on', 'off']),
    bearer_per_minute: count,
    browser_per_minute: count,
    background_per_minute: count,
    visitor_per_minute: count,
    posts_per_hour: count,
    comments_per_hour: count,
    reports_per_hour: count,
    attachments_per_hour: count,
    triage_changes_per_hour: count,
    first_day_posts: count,
    first_day_comments: count,
    first_day_reports: count,
    mentions_per_text: count,
    first_day_mentions_per_text: count,
    failed_sign_ins_per_account: count,
    failed_sign_ins_per_address: count,
    wrong_codes_per_quarter_hour: count,
    wrong_codes_per_day: count,
    registrations_per_hour: count,
    password_resets_per_hour: count,
    oauth_clients_per_hour: count,
    account_mails_per_hour: count,
    mail_senders_per_hour: count,
    data_downloads_per_hour: count,
    service_token_per_minute: count,
    collection_per_minute: count,
    organization_per_minute: count,
  }),
  limits: z.strictObject({
    page_size: count,
    max_page_size: count,
    page_bytes: count,
    tool_result_bytes: count,
    request_bytes: count,
    request_depth: count,
    title_characters: count,
    body_characters: count,
    comment_characters: count,
    tags_per_post: count,
    attachment_bytes: count,
    mail_bytes: count,
    image_pixels: count,
    import_bytes: count,
    organization_bytes: count,
  }),
});

export type Config = z.infer<typeof configSchema>;
export type Limits = Config['limits'];

/** Settings whose variable is shorter than STOA_<SECTION>_<NAME>. */
export const shortVariables: Record<string, string> = {
  'server.host': 'HOST',
  'server.port': 'PORT',
  'server.url': 'STOA_URL',
  'server.data': 'STOA_DATA',
  'server.trust_proxy': 'STOA_TRUST_PROXY',
  'server.setup_code': 'STOA_SETUP_CODE',
  'database.url': 'DATABASE_URL',
  'search.meili_url': 'MEILI_URL',
  'search.meili_key': 'MEILI_KEY',
  'mail.smtp_url': 'SMTP_URL',
  'mail.from': 'MAIL_FROM',
  'mail.in_address': 'MAIL_IN_ADDRESS',
  'mail.imap_url': 'IMAP_URL',
  'rates.enforce': 'STOA_RATE_LIMITS',
};
