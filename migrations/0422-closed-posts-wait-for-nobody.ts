import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ClosedPostsWaitForNobody1800000000422 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(
      `UPDATE posts SET needs_info = FALSE WHERE needs_info AND status IN ('resolved', 'declined', 'duplicate')`,
    );
  }

  down(): Promise<void> {
    return Promise.resolve();
  }
}
