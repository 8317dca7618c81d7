// Each text waits with a flag that was set in its own transaction, so the work resumes wherever it stopped.
import type { App } from '../../../core/index.js';
import { sql, type Database } from '../../../platform/database/index.js';
import { entriesAndDocuments } from '../documents/rank.js';
import { linesOf } from '../similar/lines.js';
import { marksOf, templateOf } from '../similar/template.js';
import { TermWeights } from '../similar/weights.js';
import { foldTermChanges } from '../terms/counts.js';
import { gistOf, passagesOf } from './passages.js';
import type { Role } from './reader.js';
import { isStored } from './store.js';

export interface Embedder {
  spaceId: string;
  batch: number;
  /** Undefined for a text that has no vector. */
  vectorsOf(texts: string[], role: Role): Promise<(string | undefined)[]>;
}

export async function textsWait(db: Database): Promise<boolean> {
  const found = await db.first(sql`
    SELECT WHERE (SELECT max(entry_id) FROM search_texts WHERE awaits_meaning) IS NOT NULL
      OR (SELECT max(id) FROM search_documents WHERE awaits_meaning) IS NOT NULL`);
  return found !== undefined;
}

export const countTexts = (db: Database): Promise<{ done: number; total: number }> =>
  db.one(sql`
    SELECT total, total - waiting AS done FROM (SELECT
      (SELECT count(*) FROM search_entries WHERE comment_id IS NULL OR may_settle) + (SELECT count(*) FROM search_documents) AS total,
      (SELECT count(*) FROM search_texts WHERE awaits_meaning) + (SELECT count(*) FROM search_documents WHERE awaits_meaning)
        AS waiting) counts`);

/** Posts, and the comments that may settle one. The newest first, so that a post filed during a long run does not wait for its end. */
export async function embedSomePosts(app: App, embedder: Embedder): Promise<void> {
  const { db } = app;
  const posts = await db.rows<{ entry_id: number; title: string; text: string }>(sql`
    SELECT entry_id, text, coalesce((
      SELECT p.title FROM search_entries entry JOIN posts p ON p.id = entry.post_id WHERE entry.id = entry_id), '') AS title
    FROM search_texts WHERE awaits_meaning ORDER BY entry_id DESC LIMIT ${embedder.batch}`);
  if (posts.length === 0) return;
  // The posts of an import tell what its template is.
  await foldTermChanges(app);
  const lines = posts.map(({ text }) => linesOf(text));
  const template = await templateOf(app, lines.flat(), await TermWeights.read(db, marksOf(lines.flat())));
  const vectors = await embedder.vectorsOf(
    posts.map(({ title }, at) => gistOf(title, lines[at] ?? [], template)),
    'post',
  );
  const ids = posts.map(({ entry_id }) => entry_id);

  // An entry that a writer is replacing is passed over, so that neither waits for the other.
  await db.run(sql`
    WITH kept AS (
      SELECT id, post_id, comment_id FROM search_entries WHERE id = ANY(${ids}) AND ${isStored(embedder.spaceId)} FOR KEY SHARE SKIP LOCKED
    ), done AS (UPDATE search_texts SET awaits_meaning = FALSE WHERE entry_id = ANY(ARRAY(SELECT id FROM kept))), placed AS (
      SELECT kept.*, vector::halfvec FROM kept JOIN unnest(${ids}::int[], ${vectors}::text[]) given(id, vector) USING (id)
      WHERE vector IS NOT NULL
    ), replies AS (
      INSERT INTO stoa_meaning.replies (entry_id, post_id, vector)
      SELECT id, post_id, vector FROM placed WHERE comment_id IS NOT NULL ON CONFLICT DO NOTHING
    )
    INSERT INTO stoa_meaning.posts (entry_id, post_id, vector)
    SELECT id, post_id, vector FROM placed WHERE comment_id IS NULL ON CONFLICT DO NOTHING`);
}

export async function embedOneDocument({ db }: App, embedder: Embedder): Promise<void> {
  const document = await db.first<{ id: number; title: string | null; text: string; generated: boolean }>(sql`
    SELECT id, text, generated, (SELECT document.title FROM ${entriesAndDocuments} WHERE entry.id = waiting.id)
    FROM search_documents waiting WHERE awaits_meaning ORDER BY id DESC LIMIT 1`);
  if (!document) return;
  // A generated reference lists names, which words find better.
  const passages = passagesOf(document.title ?? '', document.text).slice(
    0,
    document.generated ? 1 : undefined,
  );
  const vectors = await embedder.vectorsOf(
    passages.map(({ text }) => text),
    'passage',
  );
  await db.run(sql`
    WITH done AS (
      UPDATE search_documents SET awaits_meaning = FALSE WHERE id = ${document.id} AND ${isStored(embedder.spaceId)} RETURNING id
    )
    INSERT INTO stoa_meaning.passages (entry_id, start, vector)
    SELECT id, start, vector::halfvec
    FROM done, unnest(${passages.map(({ start }) => start)}::int[], ${vectors}::text[]) given(start, vector)
    WHERE vector IS NOT NULL ON CONFLICT DO NOTHING`);
}
