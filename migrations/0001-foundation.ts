import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Foundation1800000000001 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE secrets (name text PRIMARY KEY, value text NOT NULL);

      -- Unlogged, so that counting a read never waits for the disk.
      CREATE UNLOGGED TABLE rate_windows (
        key text PRIMARY KEY,
        used int NOT NULL,
        ends_at timestamptz NOT NULL
      ) WITH (fillfactor = 50);

      CREATE TABLE site_settings (
        id int PRIMARY KEY DEFAULT 1 CHECK (id = 1),
        name text NOT NULL DEFAULT 'Stoa',
        description text NOT NULL DEFAULT '',
        accent text NOT NULL DEFAULT '#2456c9',
        logo_key text,
        registration text NOT NULL DEFAULT 'open' CHECK (registration IN ('open', 'invitation', 'closed')),
        members_only boolean NOT NULL DEFAULT false,
        hold_first_posts boolean NOT NULL DEFAULT false,
        setup_done boolean NOT NULL DEFAULT false
      );
      INSERT INTO site_settings DEFAULT VALUES;

      CREATE TABLE users (
        id serial PRIMARY KEY,
        username text NOT NULL,
        email text,
        password_hash text,
        role text NOT NULL DEFAULT 'member' CHECK (role IN ('member', 'moderator', 'admin')),
        kind text NOT NULL DEFAULT 'person' CHECK (kind IN ('person', 'imported', 'sample')),
        locale text,
        bio text NOT NULL DEFAULT '',
        email_verified_at timestamptz(3),
        suspended_at timestamptz(3),
        suspended_until timestamptz(3),
        created_at timestamptz(3) NOT NULL DEFAULT now()
      );
      CREATE UNIQUE INDEX users_username ON users (lower(username));
      CREATE UNIQUE INDEX users_email ON users (lower(email));

      CREATE TABLE sessions (
        id serial PRIMARY KEY,
        user_id int NOT NULL REFERENCES users ON DELETE CASCADE,
        token_hash bytea NOT NULL UNIQUE,
        address text NOT NULL,
        user_agent text NOT NULL,
        created_at timestamptz(3) NOT NULL DEFAULT now(),
        last_used_at timestamptz(3) NOT NULL DEFAULT now(),
        expires_at timestamptz(3) NOT NULL
      );
      CREATE INDEX sessions_user ON sessions (user_id, id);

      CREATE TABLE credentials (
        id serial PRIMARY KEY,
        kind text NOT NULL CHECK (kind IN ('personal', 'organization', 'connection', 'oauth')),
        user_id int REFERENCES users ON DELETE CASCADE,
        name text NOT NULL,
        token_hash bytea UNIQUE,
        scopes text[] NOT NULL,
        organization_id int,
        collection_id int,
        classifications text[] NOT NULL DEFAULT '{}',
        endpoint text,
        created_at timestamptz(3) NOT NULL DEFAULT now(),
        expires_at timestamptz(3),
        last_used_at timestamptz(3),
        revoked_at timestamptz(3),
        CHECK (user_id IS NOT NULL OR organization_id IS NOT NULL),
        CHECK (collection_id IS NULL OR organization_id IS NOT NULL)
      );
      CREATE INDEX credentials_user ON credentials (user_id, id);

      CREATE TABLE create_receipts (
        user_id int NOT NULL REFERENCES users ON DELETE CASCADE,
        operation text NOT NULL,
        record_id int NOT NULL,
        key text,
        content_hash bytea NOT NULL,
        created_at timestamptz(3) NOT NULL DEFAULT now(),
        PRIMARY KEY (operation, record_id)
      );
      CREATE UNIQUE INDEX create_receipts_key ON create_receipts (user_id, key, operation) WHERE key IS NOT NULL;
      CREATE INDEX create_receipts_content ON create_receipts (user_id, content_hash);
      CREATE INDEX create_receipts_keyless ON create_receipts (created_at) WHERE key IS NULL;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(
      'DROP TABLE create_receipts, credentials, sessions, users, site_settings, rate_windows, secrets',
    );
  }
}
