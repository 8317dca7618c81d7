import type { MigrationInterface, QueryRunner } from 'typeorm';

export class TheOwnersSite1800000000591 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE site_settings
        ADD dark_logo_key text,
        ADD icon_key text,
        ADD header_links jsonb NOT NULL DEFAULT '[]',
        ADD footer_links jsonb NOT NULL DEFAULT '[]',
        ADD pages text[] NOT NULL DEFAULT '{}',
        ADD banner_ends_on text,
        ADD parts text[] NOT NULL DEFAULT '{roadmap,manual,knowledge,workflows}',
        ADD provider_only boolean NOT NULL DEFAULT false;

      CREATE TABLE site_pages (
        name text NOT NULL,
        locale text NOT NULL,
        body text NOT NULL,
        updated_at timestamptz(3) NOT NULL,
        PRIMARY KEY (name, locale)
      );

      ALTER TABLE users ADD consented_at timestamptz(3);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE users DROP consented_at;
      DROP TABLE site_pages;
      ALTER TABLE site_settings DROP dark_logo_key, DROP icon_key, DROP header_links, DROP footer_links, DROP pages,
        DROP banner_ends_on, DROP parts, DROP provider_only;
    `);
  }
}
