import { setImmediate as breathe } from 'node:timers/promises';
import type { Context } from '../../../../core/index.js';
import { all, sql } from '../../../../platform/database/index.js';
import { idsOf } from '../../../../platform/lists.js';
import { hasKey, isLowered, loadDocuments, type LoadedDocument } from '../../../documents/store/index.js';
import type { Standing } from '../../organizations/index.js';
import { documentsLike } from '../../../search/index.js';
import type { Piece } from '../pieces.js';
import { placeCorrection } from './correction.js';
import { lastEditions, withCorrections } from './editions.js';
import { best, SENTENCE_END } from './passages.js';
import { overlap, SAME_MATERIAL, saysAllOf, weave } from './weave.js';

const CANDIDATES = 5;
/** Two editions of one source need have less in common than two strangers, but a name alone is not enough. */
export const SAME_SOURCE = 0.2;

/** The document that a piece is a version of, and its body with the piece in it: unchanged if all was known. */
export async function findMatch(
  context: Context,
  { reach }: Standing,
  piece: Piece,
  madeFromSource: number | null,
): Promise<{ base: LoadedDocument; body: string; isEdition?: boolean; overruled?: number } | undefined> {
  const like = await documentsLike(context, piece.body, { reach, limit: CANDIDATES });
  const near = sql`document.id = ANY(${[...like, madeFromSource]}::int[]) OR ${hasKey({ path: piece.path })}`;
  const candidates = [];
  const documents = await loadDocuments(context.db, all(reach, near));
  const editions = await lastEditions(context.db, idsOf(documents));
  for (const base of documents) {
    // Other requests get their turn between long documents.
    await breathe();
    const offered = withoutTitle(piece.body, base);
    const last = withoutTitle(editions.get(base.id) ?? base.file.body, base);
    const { text: material, overruled } = withCorrections(last, base.file.body, offered);
    const saysAll = material.trim() !== '' && saysAllOf(base.file.body, material);
    candidates.push({ base, material, overruled, saysAll, shared: overlap(base.file.body, material) });
  }

  const known = candidates.find(({ saysAll }) => saysAll);
  // What is guarded never goes into a document that more people read.
  const editable = candidates.filter(
    ({ base }) => !piece.classification || !isLowered(piece.classification, base.classification),
  );
  const edition = editable.find(({ base, shared }) => base.id === madeFromSource && shared >= SAME_SOURCE);
  if (edition && !(known && saysAllOf(piece.body, edition.base.file.body))) {
    return { base: edition.base, body: edition.material, isEdition: true, overruled: edition.overruled };
  }
  if (known) {
    const { body } = known.base.file;
    return { base: known.base, body, isEdition: editable.includes(known) && saysAllOf(piece.body, body) };
  }
  const closest = best(editable, ({ shared }) => shared, SAME_MATERIAL);
  if (!closest) return undefined;
  const { base, material } = closest;
  const isSentence = !material.trim().includes('\n') && !SENTENCE_END.test(material.trim().slice(0, -1));
  return {
    base,
    body: isSentence ? placeCorrection(base.file.body, material).body : weave(base.file.body, material),
  };
}

// A source's first heading is often a document's title, which only its front matter holds.
function withoutTitle(material: string, { title, file }: LoadedDocument): string {
  const heading = `# ${title}\n`;
  const onlyThere = material.startsWith(heading) && !file.body.includes(heading);
  return onlyThere ? material.slice(heading.length).trimStart() : material;
}

/** The documents that a correction may be meant for, the likeliest first. */
export async function findSubjects(
  context: Context,
  { reach }: Standing,
  text: string,
): Promise<LoadedDocument[]> {
  const ids = await documentsLike(context, text, { reach, limit: CANDIDATES });
  const documents = await loadDocuments(context.db, all(reach, sql`document.id = ANY(${ids})`));
  return documents.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
}
