import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Proposals1800000000120 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE proposals (
        id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        organization_id integer NOT NULL REFERENCES organizations ON DELETE CASCADE,
        collection_id integer REFERENCES collections ON DELETE SET NULL,
        document_id integer REFERENCES documents ON DELETE SET NULL,
        path text COLLATE "C" NOT NULL,
        slug text COLLATE "C" NOT NULL,
        locale text NOT NULL,
        base_version integer NOT NULL,
        base_classification text NOT NULL,
        classification text NOT NULL,
        title text NOT NULL,
        content text,
        hunk_count integer NOT NULL,
        note text,
        source text,
        author_id integer REFERENCES users ON DELETE SET NULL,
        credential_id integer REFERENCES credentials ON DELETE SET NULL,
        created_at timestamptz(3) NOT NULL DEFAULT now(),
        outcome text NOT NULL DEFAULT 'open'
          CHECK (outcome IN ('open', 'applied', 'partially_applied', 'rejected', 'stale')),
        stale_reason text,
        accepted_hunks integer[] NOT NULL DEFAULT '{}',
        resulting_version integer,
        reviewer_id integer REFERENCES users ON DELETE SET NULL,
        reviewer_note text,
        settled_at timestamptz(3),
        CHECK ((outcome = 'open') = (settled_at IS NULL))
      );
      CREATE INDEX ON proposals (organization_id, outcome, id);
      CREATE INDEX ON proposals (organization_id, id);
      CREATE INDEX ON proposals (organization_id, slug) WHERE outcome = 'open';
      CREATE INDEX ON proposals (document_id);
      CREATE INDEX ON proposals (collection_id);
      CREATE INDEX ON proposals (author_id);
      CREATE INDEX ON proposals (credential_id);
      CREATE INDEX ON proposals (reviewer_id);

      CREATE TABLE proposal_messages (
        id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        proposal_id integer NOT NULL REFERENCES proposals ON DELETE CASCADE,
        role text NOT NULL CHECK (role IN ('agent', 'author', 'reviewer')),
        author_id integer REFERENCES users ON DELETE SET NULL,
        body text NOT NULL,
        created_at timestamptz(3) NOT NULL DEFAULT now()
      );
      CREATE INDEX ON proposal_messages (proposal_id, id);
      CREATE INDEX ON proposal_messages (author_id);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE proposal_messages, proposals');
  }
}
