import type { MigrationInterface, QueryRunner } from 'typeorm';

export class NamesAndPictures1800000000590 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE users ADD display_name text, ADD name_looks text[], ADD avatar_key text;
      CREATE UNIQUE INDEX users_avatar ON users (avatar_key) WHERE avatar_key IS NOT NULL;
      ALTER TABLE outside_identities ADD picture_url text;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE users DROP display_name, DROP name_looks, DROP avatar_key;
      ALTER TABLE outside_identities DROP picture_url;
    `);
  }
}
