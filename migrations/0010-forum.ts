import type { MigrationInterface, QueryRunner } from 'typeorm';

/** One index for each sort of the board, so that a page under any filter reads only its own rows. */
const sortIndexes = (name: string, table: string, filter = ''): string => `
  CREATE INDEX ${name}_active ON ${table} (${filter} last_activity_at, id);
  CREATE INDEX ${name}_new ON ${table} (${filter} created_at, id);
  CREATE INDEX ${name}_top ON ${table} (${filter} support_count, id);
`;

const TABLES = `
  CREATE TABLE posts (
    id serial PRIMARY KEY,
    kind text NOT NULL,
    title text NOT NULL,
    body text NOT NULL,
    tags text[] NOT NULL DEFAULT '{}',
    status text NOT NULL DEFAULT 'open',
    author_id int REFERENCES users ON DELETE SET NULL,
    credential_id int REFERENCES credentials ON DELETE SET NULL,
    via_agent boolean NOT NULL DEFAULT false,
    version int NOT NULL DEFAULT 1,
    support_count int NOT NULL DEFAULT 0,
    like_count int NOT NULL DEFAULT 0,
    star_count int NOT NULL DEFAULT 0,
    comment_count int NOT NULL DEFAULT 0,
    duplicate_of int REFERENCES posts,
    accepted_comment_id int,
    pinned boolean NOT NULL DEFAULT false,
    locked boolean NOT NULL DEFAULT false,
    created_at timestamptz(3) NOT NULL DEFAULT now(),
    edited_at timestamptz(3),
    last_activity_at timestamptz(3) NOT NULL DEFAULT now(),
    hidden_at timestamptz(3),
    deleted_at timestamptz(3)
  );
  ${sortIndexes('posts', 'posts')}
  ${sortIndexes('posts_kind', 'posts', 'kind,')}
  ${sortIndexes('posts_status', 'posts', 'status,')}
  ${sortIndexes('posts_author', 'posts', 'author_id,')}
  CREATE INDEX posts_tags ON posts USING gin (tags);
  CREATE INDEX posts_pinned ON posts (last_activity_at, id) WHERE pinned;
  CREATE INDEX posts_credential ON posts (credential_id) WHERE credential_id IS NOT NULL;
  CREATE INDEX posts_duplicates ON posts (duplicate_of) WHERE duplicate_of IS NOT NULL;
  CREATE INDEX posts_accepted ON posts (accepted_comment_id) WHERE accepted_comment_id IS NOT NULL;

  CREATE TABLE post_revisions (
    post_id int NOT NULL REFERENCES posts ON DELETE CASCADE,
    version int NOT NULL,
    title text NOT NULL,
    body text NOT NULL,
    tags text[] NOT NULL,
    created_at timestamptz(3) NOT NULL,
    PRIMARY KEY (post_id, version)
  );

  CREATE TABLE comments (
    id serial PRIMARY KEY,
    post_id int NOT NULL REFERENCES posts ON DELETE CASCADE,
    parent_id int REFERENCES comments,
    body text NOT NULL,
    author_id int REFERENCES users ON DELETE SET NULL,
    credential_id int REFERENCES credentials ON DELETE SET NULL,
    via_agent boolean NOT NULL DEFAULT false,
    version int NOT NULL DEFAULT 1,
    like_count int NOT NULL DEFAULT 0,
    created_at timestamptz(3) NOT NULL DEFAULT now(),
    edited_at timestamptz(3),
    hidden_at timestamptz(3),
    deleted_at timestamptz(3)
  );
  CREATE INDEX comments_thread ON comments (post_id, id);
  CREATE INDEX comments_author ON comments (author_id, id);
  CREATE INDEX comments_credential ON comments (credential_id) WHERE credential_id IS NOT NULL;
  CREATE INDEX comments_replies ON comments (parent_id) WHERE parent_id IS NOT NULL;
  ALTER TABLE posts ADD FOREIGN KEY (accepted_comment_id) REFERENCES comments ON DELETE SET NULL;

  CREATE TABLE comment_revisions (
    comment_id int NOT NULL REFERENCES comments ON DELETE CASCADE,
    version int NOT NULL,
    body text NOT NULL,
    created_at timestamptz(3) NOT NULL,
    PRIMARY KEY (comment_id, version)
  );

  CREATE TABLE post_reactions (
    post_id int NOT NULL REFERENCES posts ON DELETE CASCADE,
    user_id int NOT NULL REFERENCES users ON DELETE CASCADE,
    reaction text NOT NULL CHECK (reaction IN ('support', 'like', 'star')),
    created_at timestamptz(3) NOT NULL DEFAULT now(),
    PRIMARY KEY (post_id, user_id, reaction)
  );
  CREATE INDEX post_reactions_user ON post_reactions (user_id, post_id, reaction);

  CREATE TABLE comment_likes (
    comment_id int NOT NULL REFERENCES comments ON DELETE CASCADE,
    user_id int NOT NULL REFERENCES users ON DELETE CASCADE,
    PRIMARY KEY (comment_id, user_id)
  );
  CREATE INDEX comment_likes_user ON comment_likes (user_id);
`;

// No index can sort by one column within an element of an array, so each tag has a copy of its posts' sort values.
const TAGGED = `
  CREATE TABLE post_tags (
    id int NOT NULL REFERENCES posts ON DELETE CASCADE,
    tag text NOT NULL,
    last_activity_at timestamptz(3) NOT NULL,
    created_at timestamptz(3) NOT NULL,
    support_count int NOT NULL,
    PRIMARY KEY (id, tag)
  );
  ${sortIndexes('post_tags', 'post_tags', 'tag,')}

  CREATE FUNCTION copy_post_tags() RETURNS trigger LANGUAGE plpgsql SET enable_seqscan = off AS $$ BEGIN
    IF TG_OP = 'UPDATE' THEN DELETE FROM post_tags WHERE id = NEW.id; END IF;
    INSERT INTO post_tags
    SELECT DISTINCT NEW.id, unnest(NEW.tags), NEW.last_activity_at, NEW.created_at, NEW.support_count;
    RETURN NULL;
  END $$;
  CREATE TRIGGER tags_insert AFTER INSERT ON posts
    FOR EACH ROW WHEN (NEW.tags <> '{}') EXECUTE FUNCTION copy_post_tags();
  CREATE TRIGGER tags_update AFTER UPDATE OF tags, last_activity_at, created_at, support_count ON posts
    FOR EACH ROW WHEN (
      (OLD.tags, OLD.last_activity_at, OLD.created_at, OLD.support_count) <>
      (NEW.tags, NEW.last_activity_at, NEW.created_at, NEW.support_count) AND OLD.tags || NEW.tags <> '{}'
    ) EXECUTE FUNCTION copy_post_tags();
`;

// Triggers keep each count equal to its rows, whoever writes them: a member, a merge, an import or a cascade.
// They run once per statement, so a thousand rows cost one update of their post. A trigger keeps its first
// plan, which must not be the scan that suits a table that is still small.
const COUNTERS = [
  {
    table: 'post_reactions',
    update: (changes: string): string => `
      UPDATE posts SET support_count = support_count + c.support, like_count = like_count + c.likes,
        star_count = star_count + c.stars
      FROM (
        SELECT post_id, sum(step * (reaction = 'support')::int) AS support,
          sum(step * (reaction = 'like')::int) AS likes, sum(step * (reaction = 'star')::int) AS stars
        FROM (${changes}) changes GROUP BY post_id
      ) c WHERE posts.id = c.post_id`,
  },
  {
    table: 'comment_likes',
    update: (changes: string): string => `
      UPDATE comments SET like_count = like_count + c.step
      FROM (SELECT comment_id, sum(step) AS step FROM (${changes}) changes GROUP BY comment_id) c
      WHERE comments.id = c.comment_id`,
  },
  {
    table: 'comments',
    update: (changes: string): string => `
      UPDATE posts SET comment_count = comment_count + c.step
      FROM (
        SELECT post_id, sum(step) AS step FROM (${changes}) changes
        WHERE hidden_at IS NULL AND deleted_at IS NULL GROUP BY post_id
      ) c WHERE posts.id = c.post_id AND c.step <> 0`,
  },
];

const ADDED = 'SELECT *, 1 AS step FROM added';
const REMOVED = 'SELECT *, -1 AS step FROM removed';

const counter = ({ table, update }: (typeof COUNTERS)[number]): string => `
  CREATE FUNCTION count_${table}() RETURNS trigger LANGUAGE plpgsql SET enable_seqscan = off AS $$ BEGIN
    IF TG_OP = 'INSERT' THEN ${update(ADDED)};
    ELSIF TG_OP = 'DELETE' THEN ${update(REMOVED)};
    ELSE ${update(`${ADDED} UNION ALL ${REMOVED}`)};
    END IF;
    RETURN NULL;
  END $$;
  CREATE TRIGGER count_insert AFTER INSERT ON ${table} REFERENCING NEW TABLE AS added
    FOR EACH STATEMENT EXECUTE FUNCTION count_${table}();
  CREATE TRIGGER count_delete AFTER DELETE ON ${table} REFERENCING OLD TABLE AS removed
    FOR EACH STATEMENT EXECUTE FUNCTION count_${table}();
  CREATE TRIGGER count_update AFTER UPDATE ON ${table} REFERENCING OLD TABLE AS removed NEW TABLE AS added
    FOR EACH STATEMENT EXECUTE FUNCTION count_${table}();
`;

export class Forum1800000000010 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(TABLES + TAGGED + COUNTERS.map(counter).join(''));
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE post_tags, comment_likes, post_reactions, comment_revisions, comments, post_revisions, posts;
      DROP FUNCTION copy_post_tags, count_post_reactions, count_comment_likes, count_comments;
    `);
  }
}
