import { sql, type Database, type Sql } from '../../../platform/database/index.js';
import { plainTextOf } from '../../../platform/markdown/index.js';
import { loadDocuments } from '../../documents/store/index.js';
import { addPassages, announcePassages } from '../passages/indexing.js';
import { indexedWords } from '../text/vector.js';
import { termsOf, wordsOf, type Word } from '../text/words.js';

const TITLE_REPEATS = 3;

/** A document's words join the vocabulary that mends typing mistakes, but count for no post. */
const announce = (sign: 1 | -1): Sql =>
  sql`INSERT INTO search_term_changes (terms, posts, texts) SELECT strip(terms), 0, ${sign}::int FROM changed`;

export async function removeDocumentEntries(db: Database, condition: Sql): Promise<void> {
  await db.run(sql`
    WITH changed AS (DELETE FROM search_documents entry WHERE ${condition} RETURNING id, generated, terms), passages AS (
      ${announcePassages(-1, sql`SELECT passage.terms, generated FROM changed JOIN search_passages passage ON entry_id = changed.id`)}
    ) ${announce(-1)}`);
}

/** How often each term occurs, for those that occur more than once. */
function repeatsOf(title: Word[], body: Word[]): string {
  const counts = new Map(termsOf(title).map((term) => [term, TITLE_REPEATS]));
  for (const term of termsOf(body)) counts.set(term, (counts.get(term) ?? 0) + 1);
  return JSON.stringify(Object.fromEntries([...counts].filter(([, count]) => count > 1)));
}

/** Indexes the current text. Only approved text is ever stored as a revision, so no draft can be found. */
export function indexDocument(outer: Database, id: number, locale: string): Promise<void> {
  return outer.transaction(async (db) => {
    await db.run(sql`SELECT FROM document_texts WHERE document_id = ${id} AND locale = ${locale} FOR UPDATE`);
    await removeDocumentEntries(db, sql`entry.document_id = ${id} AND entry.locale = ${locale}`);
    const [document] = await loadDocuments(db, sql`document.id = ${id} AND document.locale = ${locale}`);
    // A text that another release has too is found through that one's entry.
    if (document?.holder_id !== id) return;
    const text = plainTextOf(document.file.body);
    const [title, body] = [
      wordsOf(document.title),
      wordsOf([document.slug, ...document.tags, text].join('\n')),
    ];
    const { terms, sequence } = indexedWords(title, body);
    const entry = await db.one<{ id: number }>(sql`
      WITH changed AS (
        INSERT INTO search_documents (document_id, locale, generated, terms, sequence, text, repeats, length, awaits_meaning)
        VALUES (${id}, ${locale}, ${document.origin === 'generated'}, ${terms}, ${sequence}, ${text},
          ${repeatsOf(title, body)}, ${body.length}, TRUE)
        RETURNING id, terms
      ), counts AS (${announce(1)}) SELECT id FROM changed`);
    await addPassages(db, entry.id, document, text);
  });
}

export async function indexDocuments(db: Database, ids: number[]): Promise<void> {
  const texts = await db.rows<{ id: number; locale: string }>(
    sql`SELECT id, locale FROM current_documents WHERE id = ANY(${ids})`,
  );
  for (const { id, locale } of texts) await indexDocument(db, id, locale);
}

/** For documents that were deleted without an event, as by hand in the database. */
export const removeOrphanedDocumentEntries = (db: Database): Promise<void> =>
  removeDocumentEntries(db, sql`NOT EXISTS (SELECT FROM documents WHERE id = entry.document_id)`);
