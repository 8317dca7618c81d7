import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Imports1800000000121 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE import_jobs (
        id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        organization_id integer NOT NULL REFERENCES organizations ON DELETE CASCADE,
        author_id integer REFERENCES users ON DELETE CASCADE,
        credential_id integer REFERENCES credentials ON DELETE CASCADE,
        kind text NOT NULL CHECK (kind IN ('file', 'url', 'text', 'correction')),
        source text,
        text text,
        classification text,
        publish boolean NOT NULL DEFAULT FALSE,
        upload_hash bytea UNIQUE,
        file_key text,
        file_bytes integer NOT NULL DEFAULT 0,
        state text NOT NULL CHECK (state IN ('awaiting_upload', 'uploaded', 'queued', 'running', 'done', 'failed')),
        attempts integer NOT NULL DEFAULT 0,
        done integer NOT NULL DEFAULT 0,
        total integer NOT NULL DEFAULT 0,
        problems jsonb NOT NULL DEFAULT '[]',
        created_at timestamptz(3) NOT NULL DEFAULT now(),
        finished_at timestamptz(3)
      );
      CREATE INDEX ON import_jobs (author_id, organization_id, id);
      CREATE INDEX ON import_jobs (credential_id);
      CREATE INDEX ON import_jobs (organization_id) WHERE finished_at IS NULL;

      -- Which piece of which source a proposal was drafted from. It is what makes a second run add nothing.
      CREATE TABLE import_drafts (
        proposal_id integer NOT NULL REFERENCES proposals ON DELETE CASCADE,
        job_id integer REFERENCES import_jobs ON DELETE SET NULL,
        fingerprint bytea NOT NULL,
        place text,
        PRIMARY KEY (fingerprint, proposal_id)
      );
      CREATE INDEX ON import_drafts (proposal_id);
      CREATE INDEX ON import_drafts (job_id);
      CREATE INDEX ON import_drafts USING hash (place);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE import_drafts, import_jobs');
  }
}
