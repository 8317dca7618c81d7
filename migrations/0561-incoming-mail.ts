import type { MigrationInterface, QueryRunner } from 'typeorm';

const TABLES = `
  ALTER TABLE users ADD bounced_email text;

  CREATE TABLE incoming_mails (
    id serial PRIMARY KEY,
    fingerprint bytea NOT NULL UNIQUE,
    state text NOT NULL DEFAULT 'queued'
      CHECK (state IN ('queued', 'posted', 'waiting', 'refused', 'ignored', 'dismissed')),
    reason jsonb,
    file_key text,
    size int NOT NULL,
    envelope jsonb NOT NULL,
    believed boolean NOT NULL DEFAULT FALSE,
    message_id text,
    sender text,
    subject text NOT NULL DEFAULT '',
    text text NOT NULL DEFAULT '',
    file_names text[] NOT NULL DEFAULT '{}',
    text_hash bytea,
    user_id int REFERENCES users ON DELETE SET NULL,
    post_id int REFERENCES posts ON DELETE SET NULL,
    comment_id int,
    created_at timestamptz(3) NOT NULL DEFAULT now()
  );
  CREATE INDEX incoming_mails_state ON incoming_mails (state, id);
  CREATE INDEX incoming_mails_user ON incoming_mails (user_id, created_at);
  CREATE INDEX incoming_mails_post ON incoming_mails (post_id, comment_id);

  CREATE TABLE mail_cases (
    post_id int PRIMARY KEY REFERENCES posts ON DELETE CASCADE,
    message_id text
  );

  CREATE TABLE space_addresses (
    space_id int PRIMARY KEY REFERENCES spaces ON DELETE CASCADE,
    address text NOT NULL CONSTRAINT space_addresses_address UNIQUE
  );

  CREATE TABLE mailbox (
    id int PRIMARY KEY CHECK (id = 1),
    holder text,
    held_until timestamptz(3) NOT NULL,
    folder text,
    last_uid bigint,
    read_at timestamptz(3),
    failure text
  );
`;

export class IncomingMail1800000000561 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(TABLES);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE mailbox, space_addresses, mail_cases, incoming_mails;
      ALTER TABLE users DROP bounced_email`);
  }
}
