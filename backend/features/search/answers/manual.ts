// The manual's passages that may answer a question. About as many rows are read however large the manual is.
import type { Context } from '../../../core/index.js';
import { prepared, raw, sql, type Sql } from '../../../platform/database/index.js';
import { sitePathOf } from '../../documents/manual/index.js';
import { showsPart } from '../../site/settings/index.js';
import { entriesAndDocuments } from '../documents/rank.js';
import type { Point } from '../meaning/link.js';
import { nearnessTo, readVectors } from '../meaning/nearest.js';
import { isStored } from '../meaning/store.js';
import { PASSAGE_MARK, scriptOf } from '../passages/indexing.js';
import { fragmentOf } from '../passages/of-documents.js';
import type { Question } from '../passages/question.js';
import type { Candidate } from '../passages/rank.js';
import { unpackWording } from '../passages/wording.js';
import { planProbes, type Lead } from '../similar/probes.js';
import type { TermWeights } from '../similar/weights.js';
import { TITLE_MARK } from '../text/vector.js';
import type { ManualAnswer } from './answer.js';

interface Row extends Omit<ManualAnswer, 'source' | 'url'> {
  id: number;
  document_id: number;
  anchor: string | null;
  wording: string;
  built_in: boolean;
  generated: boolean;
}

export interface FoundPassage extends Candidate {
  id: number;
  document_id: number;
  answer: ManualAnswer;
}

/** With the pages that are searched: a condition on `document`. */
export type Searching = Context & { reach: Sql };

const ROW_BUDGET = 2000;
const FROM_TERM_INDEX = raw('60');
const BY_MEANING = raw('20');
const IN_HEADING = 0.5;
/** What a passage's neighbours are worth, as a share of its own value. */
const CONTEXT = raw('CASE WHEN near.depth < own.depth THEN 0.85 ELSE 0.6 END::float8');
const LONGEST_OPENING = raw('500');

/** The lexemes whose counts `passagesFor` needs. */
export const passageLexemes = (terms: string[]): string[] =>
  [...terms, ...terms.map(scriptOf)].flatMap((term) => [
    PASSAGE_MARK + term,
    TITLE_MARK + PASSAGE_MARK + term,
  ]);

/** Joins a passage, under the alias `found`, if the reader's manual has it. OFFSET 0 keeps the order for a LIMIT. */
const passageWithId = (reach: Sql, id: Sql): Sql => sql`LATERAL (
  SELECT passage.id, passage.text, passage.wording, passage.heading, passage.anchor, entry.generated,
    document.id AS document_id, document.slug, document.title, document.locale, document.built_in,
    document.source_version IS NOT NULL AND document.source_version < (
      SELECT wording_version FROM document_texts WHERE document_id = document.id AND locale = document.source_locale) AS outdated
  FROM search_passages passage, ${entriesAndDocuments}
  WHERE passage.id = ${id} AND entry.id = passage.entry_id AND ${reach} AND ${showsPart('manual')} OFFSET 0) found`;

function present({ url, locale: readers }: Context, row: Row): FoundPassage {
  const { id, document_id, text, title, slug, heading, anchor, locale, outdated } = row;
  const address = url(sitePathOf(slug)) + fragmentOf(anchor);
  return {
    id,
    document_id,
    wording: unpackWording(row.wording),
    page: `${document_id} ${locale}`,
    size: text.length,
    // Questions are mostly about the site's product, and not about Stoa.
    standing: (row.generated ? 0.3 : row.built_in ? 0.55 : 1) * (locale === readers ? 1 : 0.9),
    answer: { source: 'manual', text, title, url: address, slug, heading, locale, outdated },
  };
}

function leadsOf({ weights }: Question, counts: TermWeights): Lead[] {
  const leads = [...weights].flatMap(([term, weight]) =>
    ['', TITLE_MARK].map((mark): Lead => {
      const rows = counts.texts(mark + PASSAGE_MARK + term);
      const all = counts.texts(PASSAGE_MARK + scriptOf(term));
      return {
        lexeme: mark + PASSAGE_MARK + term,
        worth: weight * (mark ? IN_HEADING : 1),
        rows,
        spread: rows / (all || 1),
      };
    }),
  );
  return leads.sort((a, b) => b.worth / Math.sqrt(b.rows || 1) - a.worth / Math.sqrt(a.rows || 1));
}

const byWords = ({ db, reach }: Searching, question: Question, counts: TermWeights): Promise<Row[]> =>
  db.rows(
    prepared(sql`
    SELECT found.* FROM (
      SELECT hit.id FROM json_to_recordset(${JSON.stringify(planProbes(leadsOf(question, counts), ROW_BUDGET))})
        probe(query tsquery, worth float8, most int), search_passages_holding(probe.query, probe.most) hit
      GROUP BY hit.id, hit.length ORDER BY sum(probe.worth) / power((hit.length + 50)::float8, 0.1) DESC, hit.id
    ) probed, ${passageWithId(reach, sql`probed.id`)} LIMIT ${FROM_TERM_INDEX}`),
  );

/** The model reads a page in shorter pieces. Each speaks for the passage in which most of it lies. */
const byMeaning = (context: Searching, point: Point): Promise<(Row & { nearness: number })[]> =>
  readVectors(
    context,
    sql`
    SELECT found.*, piece.nearness FROM (
      SELECT entry_id, start, ${nearnessTo(point)} AS nearness FROM stoa_meaning.passages, ${entriesAndDocuments}
      WHERE entry.id = entry_id AND ${context.reach} AND ${isStored(point.spaceId)} ORDER BY nearness DESC LIMIT ${BY_MEANING}
    ) piece, ${passageWithId(
      context.reach,
      sql`(
      SELECT id FROM search_passages WHERE entry_id = piece.entry_id AND start <= piece.start + 200 ORDER BY place DESC LIMIT 1)`,
    )}
    ORDER BY piece.nearness`,
  );

export async function passagesFor(
  context: Searching,
  question: Question,
  counts: TermWeights,
  point: Point | undefined,
): Promise<FoundPassage[]> {
  const [worded, near] = await Promise.all([
    byWords(context, question, counts),
    point ? byMeaning(context, point) : [],
  ]);
  const rows = new Map<number, Row & { nearness?: number }>([...worded, ...near].map((row) => [row.id, row]));
  return Array.from(rows.values(), (row) => ({ ...present(context, row), nearness: row.nearness }));
}

/**
 * What a reader would read with these passages: the rest of their section, the first section inside it, and the short
 * opening of the section around it, which says where a setting is or which command is meant.
 */
export async function contextOf(
  context: Searching,
  passages: FoundPassage[],
): Promise<{ of: number; share: number; passage: FoundPassage }[]> {
  if (passages.length === 0) return [];
  const rows = await context.db.rows<Row & { of: number; share: number }>(
    prepared(sql`
    SELECT found.*, own.id AS of, ${CONTEXT} AS share
    FROM unnest((SELECT ${passages.map(({ id }) => id)}::int[])) wanted(id) JOIN search_passages own USING (id), LATERAL (
      SELECT id, depth FROM search_passages WHERE entry_id = own.entry_id AND place IN (own.place - 1, own.place + 1)
        AND (heading IS NOT DISTINCT FROM own.heading OR place > own.place AND depth > own.depth)
      UNION SELECT id, depth FROM search_passages
      WHERE entry_id = own.entry_id AND place = own.opening AND length(text) <= ${LONGEST_OPENING}
    ) near, ${passageWithId(context.reach, sql`near.id`)}`),
  );
  return rows.map((row) => ({ of: row.of, share: row.share, passage: present(context, row) }));
}
