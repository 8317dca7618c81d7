import { sql, type Database } from '../platform/database/index.js';

const COLUMNS = [
  'attachments.id',
  'site_settings.logo_key',
  'site_settings.dark_logo_key',
  'site_settings.icon_key',
  'import_jobs.file_key',
  'incoming_mails.file_key',
  'users.avatar_key',
];

/** The key of every upload that a row names. A backup asks this of an older Stoa's tables too. */
export async function namedUploads(db: Database): Promise<string[]> {
  const selects = await db.rows<{ text: string }>(sql`
    SELECT format('SELECT %1$I::text AS key FROM %2$I WHERE %1$I IS NOT NULL', column_name, table_name) AS text
    FROM information_schema.columns WHERE table_schema = current_schema() AND table_name || '.' || column_name = ANY(${COLUMNS})`);
  const { rows } = await db.query(selects.map(({ text }) => text).join(' UNION '));
  return (rows as { key: string }[]).map(({ key }) => key);
}
