import type { MigrationInterface, QueryRunner } from 'typeorm';

export class MoreToUndo1800000000432 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE reports ADD credential_id int REFERENCES credentials ON DELETE SET NULL,
        ADD undo_id int REFERENCES undos ON DELETE SET NULL;
      CREATE INDEX reports_credential ON reports (credential_id) WHERE credential_id IS NOT NULL;
      ALTER TABLE milestones ADD credential_id int;
      ALTER TABLE undos ADD milestones jsonb NOT NULL DEFAULT '[]';
      ALTER TABLE merged_supports ADD stands_for int REFERENCES users ON DELETE SET NULL;
      CREATE INDEX merged_supports_user ON merged_supports (user_id);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE reports DROP credential_id, DROP undo_id;
      ALTER TABLE milestones DROP credential_id;
      ALTER TABLE undos DROP milestones;
      ALTER TABLE merged_supports DROP stands_for;
      DROP INDEX merged_supports_user`);
  }
}
