import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Accounts1800000000040 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE users
        ADD browser_locale text,
        ADD pending_email text,
        ADD awaits_verification boolean NOT NULL DEFAULT false;
      CREATE INDEX users_administrators ON users (id) WHERE role = 'admin';

      CREATE TABLE account_links (
        token_hash bytea PRIMARY KEY,
        user_id int NOT NULL REFERENCES users ON DELETE CASCADE,
        purpose text NOT NULL CHECK (purpose IN ('verify', 'reset')),
        -- Where it was sent. Null for one that the operator's command printed.
        email text,
        expires_at timestamptz(3) NOT NULL
      );
      CREATE INDEX ON account_links (user_id);

      CREATE TABLE invitations (
        id serial PRIMARY KEY,
        inviter_id int REFERENCES users ON DELETE SET NULL,
        email text,
        note text NOT NULL,
        created_at timestamptz(3) NOT NULL DEFAULT now(),
        expires_at timestamptz(3) NOT NULL
      );

      CREATE TABLE outside_identities (
        id serial PRIMARY KEY,
        user_id int NOT NULL REFERENCES users ON DELETE CASCADE,
        provider text NOT NULL,
        issuer text NOT NULL,
        subject text NOT NULL,
        name text NOT NULL,
        created_at timestamptz(3) NOT NULL DEFAULT now(),
        CONSTRAINT outside_identities_subject UNIQUE (issuer, subject),
        CONSTRAINT outside_identities_user UNIQUE (user_id, provider)
      );

      CREATE TABLE outside_flows (
        token_hash bytea PRIMARY KEY,
        provider text NOT NULL,
        -- The session that links an identity. Null for signing in.
        session_id int REFERENCES sessions ON DELETE CASCADE,
        next text NOT NULL,
        invitation text,
        -- Set once the provider has vouched for somebody who has no account here.
        newcomer jsonb,
        expires_at timestamptz(3) NOT NULL
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE outside_flows, outside_identities, invitations, account_links;
      DROP INDEX users_administrators;
      ALTER TABLE users DROP browser_locale, DROP pending_email, DROP awaits_verification`);
  }
}
