import { Conflict, on, type App } from '../../../core/index.js';
import { sql, type Sql } from '../../../platform/database/index.js';
import { ENVELOPE_BYTES } from '../../documents/store/index.js';

/** What a result says about each core document besides its text. */
const ENTRY_BYTES = 256;

/** After a change, in its transaction: refuses it if the core set of one of these collections no longer fits. */
export async function checkCoreBudgets({ db, config }: App, collections: Sql): Promise<void> {
  const over = await db.first<{ name: string; core_budget: number; size: number }>(sql`
    SELECT collection.name, collection.core_budget, sum(document.size) AS size
    FROM collections collection
    JOIN collection_documents entry ON entry.collection_id = collection.id AND entry.delivery = 'core'
    JOIN current_documents document ON document.id = entry.document_id
    WHERE ${collections} GROUP BY collection.id
    HAVING sum(document.size) > collection.core_budget
      OR sum(document.json_size + 2 * octet_length(document.path || document.title) + ${ENTRY_BYTES})
        > ${config.limits.tool_result_bytes - ENVELOPE_BYTES}
    LIMIT 1`);
  if (!over) return;
  const key = over.size > over.core_budget ? 'documents:over_core_budget' : 'documents:core_too_large';
  // No total: it would count documents that the writer may not be cleared for.
  throw new Conflict(key, { name: over.name, budget: over.core_budget });
}

export const keepCoreBudgets = (['document.saved', 'document.moved'] as const).map((event) =>
  on(event, (tx, { document_id }) =>
    checkCoreBudgets(
      tx,
      sql`collection.id IN (
      SELECT collection_id FROM collection_documents WHERE document_id = ${document_id} AND delivery = 'core')`,
    ),
  ),
);
