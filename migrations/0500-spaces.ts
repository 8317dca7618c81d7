import type { MigrationInterface, QueryRunner } from 'typeorm';

const GROUPS = `
  CREATE TABLE groups (
    id serial PRIMARY KEY,
    slug text NOT NULL CONSTRAINT groups_slug UNIQUE,
    name text NOT NULL,
    badge boolean NOT NULL DEFAULT false,
    domains text[] NOT NULL DEFAULT '{}',
    claim text
  );
  INSERT INTO groups (slug, name) VALUES ('everyone', 'Everyone'), ('members', 'Members'), ('staff', 'Staff');

  CREATE TABLE group_members (
    group_id int NOT NULL REFERENCES groups ON DELETE CASCADE,
    user_id int NOT NULL REFERENCES users ON DELETE CASCADE,
    source text NOT NULL,
    PRIMARY KEY (group_id, user_id, source)
  );
  CREATE INDEX group_members_user ON group_members (user_id, group_id);
  CREATE INDEX users_domain ON users (lower(split_part(email, '@', 2))) WHERE email_verified_at IS NOT NULL;

  CREATE VIEW memberships AS
    SELECT group_id, user_id, source FROM group_members
    UNION ALL SELECT g.id, u.id, 'domain' FROM groups g JOIN users u
      ON u.email_verified_at IS NOT NULL AND lower(split_part(u.email, '@', 2)) = ANY(g.domains);

  ALTER TABLE invitations ADD group_ids int[] NOT NULL DEFAULT '{}';
`;

const SPACES = `
  CREATE TABLE spaces (
    id serial PRIMARY KEY,
    slug text NOT NULL CONSTRAINT spaces_slug UNIQUE,
    former_slugs text[] NOT NULL DEFAULT '{}',
    name text NOT NULL,
    description text NOT NULL DEFAULT '',
    translations jsonb NOT NULL DEFAULT '{}',
    colour text NOT NULL DEFAULT 'gray',
    position int NOT NULL DEFAULT 0,
    parent_id int REFERENCES spaces,
    reader_ids int[] NOT NULL DEFAULT '{1}',
    writer_ids int[] NOT NULL DEFAULT '{2}',
    replier_ids int[] NOT NULL DEFAULT '{2}',
    kinds text[] NOT NULL DEFAULT '{bug,feature,question,discussion,workflow,announcement}',
    tracking boolean NOT NULL DEFAULT true,
    starts_confidential boolean NOT NULL DEFAULT false
  );
  INSERT INTO spaces (slug, name, translations) VALUES ('general', 'General', '{"zh": {"name": "综合"}}');

  ALTER TABLE posts ADD space_id int NOT NULL DEFAULT 1 REFERENCES spaces;
  CREATE INDEX posts_space_active ON posts (space_id, last_activity_at, id);
  CREATE INDEX posts_space_new ON posts (space_id, created_at, id);
  CREATE INDEX posts_space_top ON posts (space_id, support_count, id);
  CREATE INDEX posts_confidential ON posts (last_activity_at, id) WHERE confidential;
  ANALYZE posts (space_id);

  ALTER TABLE milestones ADD space_id int REFERENCES spaces;
  ALTER TABLE webhooks ADD space_ids int[] NOT NULL DEFAULT '{}';
  -- No foreign key: a credential stays confined when its space is gone.
  ALTER TABLE credentials ADD space_id int;

  CREATE TABLE post_participants (
    id serial PRIMARY KEY,
    post_id int NOT NULL REFERENCES posts ON DELETE CASCADE,
    user_id int REFERENCES users ON DELETE CASCADE,
    group_id int REFERENCES groups ON DELETE CASCADE,
    CHECK ((user_id IS NULL) <> (group_id IS NULL)),
    UNIQUE (post_id, user_id),
    UNIQUE (post_id, group_id)
  );
  CREATE INDEX post_participants_user ON post_participants (user_id);
`;

export class Spaces1800000000500 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(GROUPS + SPACES);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE posts DROP space_id;
      ALTER TABLE milestones DROP space_id;
      ALTER TABLE webhooks DROP space_ids;
      ALTER TABLE credentials DROP space_id;
      ALTER TABLE invitations DROP group_ids;
      DROP VIEW memberships;
      DROP INDEX users_domain, posts_confidential;
      DROP TABLE post_participants, spaces, group_members, groups;
    `);
  }
}
