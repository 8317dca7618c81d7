import type { MigrationInterface, QueryRunner } from 'typeorm';

// The new table starts empty, so everything is read again, also what the dropped ones still listed.
export class Rereadings1800000000460 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE rereadings (name text PRIMARY KEY, version text NOT NULL, unread_id int NOT NULL);
      DROP TABLE search_backlog, unread_for_mentions;
      ALTER TABLE document_texts DROP digest_format;
      ALTER TABLE workflow_shares DROP rules_version;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE rereadings;
      CREATE TABLE search_backlog (kind text NOT NULL, id int NOT NULL, PRIMARY KEY (kind, id));
      CREATE TABLE unread_for_mentions (id serial PRIMARY KEY, post_id int NOT NULL, comment_id int);
      ALTER TABLE document_texts ADD digest_format smallint NOT NULL DEFAULT 1;
      ALTER TABLE workflow_shares ADD rules_version int NOT NULL DEFAULT 1;
    `);
  }
}
