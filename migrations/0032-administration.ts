import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Administration1800000000032 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- The tags that administrators offer. A post may carry any other too.
      CREATE TABLE offered_tags (name text PRIMARY KEY, description text NOT NULL);

      CREATE TABLE webhooks (
        id serial PRIMARY KEY,
        url text NOT NULL,
        secret text NOT NULL,
        events text[] NOT NULL,
        active boolean NOT NULL DEFAULT true,
        created_at timestamptz(3) NOT NULL DEFAULT now()
      );

      -- It holds no payload: that is made at each try, from what may be seen then.
      CREATE TABLE webhook_deliveries (
        id serial PRIMARY KEY,
        message_id uuid NOT NULL DEFAULT gen_random_uuid(),
        webhook_id int NOT NULL REFERENCES webhooks ON DELETE CASCADE,
        event text NOT NULL,
        post_id int,
        comment_id int,
        state text NOT NULL DEFAULT 'pending' CHECK (state IN ('pending', 'delivered', 'failed', 'withheld')),
        attempts int NOT NULL DEFAULT 0,
        response_status int,
        failure text,
        created_at timestamptz(3) NOT NULL DEFAULT now(),
        attempted_at timestamptz(3)
      );
      CREATE INDEX webhook_deliveries_log ON webhook_deliveries (webhook_id, id);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE webhook_deliveries, webhooks, offered_tags');
  }
}
