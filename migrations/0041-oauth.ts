import type { MigrationInterface, QueryRunner } from 'typeorm';

export class OAuth1800000000041 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- What a credential of the kind 'oauth' has besides its row.
      CREATE TABLE oauth_grants (
        credential_id int PRIMARY KEY REFERENCES credentials ON DELETE CASCADE,
        client_id text NOT NULL,
        resource text NOT NULL,
        destination text NOT NULL
      );

      -- Clients, requests for consent, codes and tokens. The payload is text, as jsonb refuses an escaped NUL.
      CREATE TABLE oauth_records (
        model text NOT NULL,
        id_hash bytea NOT NULL,
        payload text NOT NULL,
        credential_id int REFERENCES credentials ON DELETE CASCADE,
        scopes text[],
        consumed_at timestamptz(3),
        expires_at timestamptz(3),
        PRIMARY KEY (model, id_hash)
      );
      CREATE INDEX ON oauth_records (credential_id);
      CREATE INDEX ON oauth_records (expires_at);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE oauth_records, oauth_grants');
  }
}
