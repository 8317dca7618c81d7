import type { MigrationInterface, QueryRunner } from 'typeorm';

export class WhatOutlivesAnAccount1800000000431 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE deleted_members (
        id int PRIMARY KEY,
        username text NOT NULL,
        role text NOT NULL,
        created_at timestamptz(3) NOT NULL
      );
      CREATE INDEX deleted_members_username ON deleted_members (lower(username));

      CREATE TABLE left_behind (
        source text NOT NULL,
        id int NOT NULL,
        user_id int NOT NULL,
        PRIMARY KEY (source, id)
      );
      CREATE INDEX left_behind_user ON left_behind (user_id, source);

      ALTER TABLE users ADD suspension_reason text;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE deleted_members, left_behind; ALTER TABLE users DROP suspension_reason');
  }
}
