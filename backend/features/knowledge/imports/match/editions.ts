// People correct an imported document. The next edition of its source must not take that back.
import { sql, type Database } from '../../../../platform/database/index.js';
import { linesOf, mergeTexts, readStoredFile } from '../../../documents/store/index.js';

/** For each of these documents, what its source said when an import of it was last published. */
export async function lastEditions(db: Database, ids: number[]): Promise<Map<number, string>> {
  const rows = await db.rows<{ document_id: number; edition: string | null; content: string }>(sql`
    SELECT DISTINCT ON (p.document_id) p.document_id, d.edition, p.content
    FROM import_drafts d JOIN proposals p ON p.id = d.proposal_id
    WHERE p.document_id = ANY(${ids}) AND p.resulting_version IS NOT NULL AND d.place IS NOT NULL
    ORDER BY p.document_id, p.resulting_version DESC`);
  return new Map(
    rows.map(({ document_id, edition, content }) => [
      document_id,
      edition ?? readStoredFile(Buffer.from(content)).body,
    ]),
  );
}

// A converted paragraph is one long line, so texts are merged by sentences, each written as a line.
const bySentence = (text: string): string =>
  text
    .split(/(\n|(?<=[.!?]) +|(?<=[。！？]))/u)
    .filter(Boolean)
    .map((piece) => `${JSON.stringify(piece)}\n`)
    .join('');

const joined = (sentences: string): string =>
  linesOf(sentences)
    .map((line) => JSON.parse(line) as string)
    .join('');

/** The new edition with what was corrected since the last. `overruled` counts the places that the source changed too. */
export function withCorrections(
  last: string,
  corrected: string,
  edition: string,
): { text: string; overruled: number } {
  if (corrected === last) return { text: edition, overruled: 0 };
  const { text, clashes } = mergeTexts(bySentence(last), bySentence(edition), bySentence(corrected), {
    addsUp: true,
  });
  return { text: joined(text), overruled: clashes.length };
}
