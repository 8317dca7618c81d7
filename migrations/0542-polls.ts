import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Polls1800000000542 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE polls (
        id serial PRIMARY KEY,
        post_id int NOT NULL REFERENCES posts ON DELETE CASCADE,
        comment_id int REFERENCES comments ON DELETE CASCADE,
        question text NOT NULL,
        choices text[] NOT NULL,
        multiple boolean NOT NULL,
        closes_at timestamptz(3),
        imported_counts int[] NOT NULL,
        imported_voters int NOT NULL
      );
      CREATE INDEX polls_post ON polls (post_id);
      CREATE INDEX polls_comment ON polls (comment_id) WHERE comment_id IS NOT NULL;
      CREATE TABLE poll_votes (
        poll_id int NOT NULL REFERENCES polls ON DELETE CASCADE,
        user_id int NOT NULL REFERENCES users ON DELETE CASCADE,
        choices text[] NOT NULL,
        PRIMARY KEY (poll_id, user_id)
      );
      CREATE INDEX poll_votes_user ON poll_votes (user_id);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`DROP TABLE poll_votes, polls`);
  }
}
