import type { MigrationInterface, QueryRunner } from 'typeorm';

export class FileKinds1800000000540 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE site_settings ADD file_kinds text[] NOT NULL DEFAULT '{image,video,text,pdf,archive,office,dump}'
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`ALTER TABLE site_settings DROP file_kinds`);
  }
}
