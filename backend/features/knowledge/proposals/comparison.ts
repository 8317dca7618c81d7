import type { Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import {
  conflictsOf,
  findRevision,
  hunksAt,
  loadDocuments,
  lookUpDocument,
  type LoadedDocument,
  type Hunk,
} from '../../documents/store/index.js';
import { type Standing } from '../organizations/index.js';
import type { Proposal } from './proposal.js';
import { clashes } from './visibility.js';

/** A proposal beside the documents that it concerns, as far as they are within reach. */
export interface Comparison {
  /** The text that the hunks were made against: empty for a new document. */
  baseline: string;
  hunks: Hunk[];
  current: LoadedDocument | undefined;
  /** The document that holds the path of a new one. */
  clash: LoadedDocument | undefined;
}

export async function compare({ db }: Context, { reach }: Standing, proposal: Proposal): Promise<Comparison> {
  const { id, document_id, locale, base_version, content } = proposal;
  const current = document_id ? await lookUpDocument(db, reach, { id: document_id }, locale) : undefined;
  const base = current && base_version > 0 ? await findRevision(db, reach, current, base_version) : undefined;
  const [clash] = current
    ? []
    : await loadDocuments(
        db,
        sql`(${reach}) AND EXISTS (SELECT FROM proposals p WHERE p.id = ${id} AND ${clashes})`,
      );
  const baseline = base?.file.text ?? '';
  return { baseline, hunks: content ? hunksAt(proposal.hunk_places, baseline, content) : [], current, clash };
}

/** The numbers of the hunks whose place in the document has changed since. */
export const conflictingHunks = ({ baseline, hunks, current }: Comparison): number[] =>
  conflictsOf(baseline, current?.file.text ?? baseline, hunks).flatMap((conflict, index) =>
    conflict ? index : [],
  );
