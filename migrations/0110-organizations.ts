import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Organizations1800000000110 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE organization_members (
        -- The manual's organization has no members.
        organization_id integer NOT NULL REFERENCES organizations ON DELETE CASCADE CHECK (organization_id <> 1),
        user_id integer NOT NULL REFERENCES users ON DELETE CASCADE,
        role text NOT NULL CHECK (role IN ('reader', 'writer', 'reviewer', 'owner')),
        classifications text[] NOT NULL,
        joined_at timestamptz(3) NOT NULL DEFAULT now(),
        PRIMARY KEY (organization_id, user_id)
      );
      CREATE INDEX ON organization_members (user_id);

      CREATE TABLE organization_invitations (
        id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        organization_id integer NOT NULL REFERENCES organizations ON DELETE CASCADE,
        inviter_id integer NOT NULL REFERENCES users ON DELETE CASCADE,
        -- With no invitee, it is for whoever holds the link.
        invitee_id integer REFERENCES users ON DELETE CASCADE,
        token_hash bytea UNIQUE,
        role text NOT NULL,
        classifications text[] NOT NULL,
        expires_at timestamptz(3) NOT NULL,
        UNIQUE (organization_id, invitee_id)
      );
      CREATE INDEX ON organization_invitations (invitee_id);
      CREATE INDEX ON organization_invitations (inviter_id);

      CREATE INDEX credentials_organization ON credentials (organization_id, id) WHERE organization_id IS NOT NULL;

      CREATE TABLE collection_usage (
        collection_id integer NOT NULL REFERENCES collections ON DELETE CASCADE,
        day date NOT NULL,
        tool text NOT NULL,
        calls integer NOT NULL,
        PRIMARY KEY (collection_id, day, tool)
      );

      -- Unlogged, and with no foreign key, whose row lock would be logged: counting a read waits for no disk.
      CREATE UNLOGGED TABLE collection_recent_usage (
        LIKE collection_usage,
        PRIMARY KEY (collection_id, day, tool)
      ) WITH (fillfactor = 50);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP INDEX credentials_organization;
      DROP TABLE collection_recent_usage, collection_usage, organization_invitations, organization_members`);
  }
}
