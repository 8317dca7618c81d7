import { sql, type Sql } from '../../../platform/database/index.js';
import { allOf, inReach, lexeme } from '../text/tsquery.js';
import { TITLE_MARK } from '../text/vector.js';
import { termsOf, type Word } from '../text/words.js';
import { dampened, TITLE_REPEATS } from './profile.js';
import type { TermWeights } from './weights.js';

/** One look into the term index: each of at most `most` texts that match it earns `worth`. */
export interface Probe {
  query: string;
  worth: number;
  most: number;
}

/** The lexemes of a draft or a query, each with how often it is used. */
export type Uses = Map<string, number>;

export interface Lead {
  lexeme: string;
  worth: number;
  /** How many of the texts that are searched hold it, and their share of all. */
  rows: number;
  spread: number;
}

const MOST_SINGLE = 64;
const MOST_UNSEEN = 16;
const MOST_JOINT = 4;
const JOINT_ROWS = 150;
// Room for texts that the counts leave out, or have not heard of yet.
const UNCOUNTED_ROWS = 100;

export function usesOf(title: Word[], body: Word[] = []): Uses {
  const uses: Uses = new Map();
  const inTitle = termsOf(title);
  for (const term of inTitle) uses.set(term, (uses.get(term) ?? 0) + TITLE_REPEATS);
  for (const term of termsOf(body)) uses.set(term, (uses.get(term) ?? 0) + 1);
  for (const term of inTitle) uses.set(TITLE_MARK + term, uses.get(term) ?? 1);
  return uses;
}

/** Terms, and title terms, in the order of what they tell for the rows that they cost. */
export function leadsOf(uses: Uses, weights: TermWeights, { inComments = false } = {}): Lead[] {
  const leads = Array.from(uses, ([name, count]): Lead => {
    const term = name.replace(TITLE_MARK, '');
    return {
      lexeme: name,
      worth: dampened(count) * weights.of(term) ** 2,
      rows: inComments ? weights.texts(name) : weights.posts(name),
      spread: weights.posts(name) / Math.max(1, weights.peers(term)),
    };
  });
  return leads.sort((a, b) => b.worth / Math.sqrt(b.rows || 1) - a.worth / Math.sqrt(a.rows || 1));
}

const probeOf = (leads: Lead[], most: number): Probe => ({
  query: allOf(leads.map((lead) => lexeme(lead.lexeme))),
  worth: leads.reduce((sum, lead) => sum + lead.worth, 0),
  most,
});

/** Terms too common to be read alone are asked for together, as many as make the match rare. */
function jointProbes(common: Lead[]): Probe[] {
  const probes: Probe[] = [];
  let group: Lead[] = [];
  let expected = 0;
  for (const lead of common) {
    if (group.some((other) => other.lexeme.replace(TITLE_MARK, '') === lead.lexeme.replace(TITLE_MARK, '')))
      continue;
    expected = group.length === 0 ? lead.rows : expected * lead.spread;
    group.push(lead);
    if (group.length < 2 || expected > JOINT_ROWS / 3) continue;
    if (probes.push(probeOf(group, JOINT_ROWS)) === MOST_JOINT) return probes;
    group = [];
  }
  return group.length > 0 ? [...probes, probeOf(group, JOINT_ROWS)] : probes;
}

/** Plans probes that read about `budget` rows in all, however many posts the site has. */
export function planProbes(leads: Lead[], budget: number): Probe[] {
  const unseen = leads.filter((lead) => lead.rows === 0).slice(0, MOST_UNSEEN);
  const single: Lead[] = [];
  const common: Lead[] = [];
  for (const lead of leads.filter(({ rows }) => rows > 0)) {
    if (single.length === MOST_SINGLE) break;
    const affordable = lead.rows <= budget;
    (affordable ? single : common).push(lead);
    if (affordable) budget -= lead.rows;
  }
  const wholeTitle = leads.filter((lead) => lead.lexeme.startsWith(TITLE_MARK)).slice(0, 12);
  return [
    ...[...unseen, ...single].map((lead) => probeOf([lead], lead.rows + UNCOUNTED_ROWS)),
    ...jointProbes(common),
    ...(wholeTitle.length > 1 ? [probeOf(wholeTitle, JOINT_ROWS)] : []),
  ];
}

/** The `id` and `post_id` of the entries that the probes reach, with the `worth` that each earns for its length. */
export const entriesWithWorth = (
  probes: Probe[],
  { inComments, within }: { inComments: boolean; within?: string },
): Sql => sql`
  SELECT hit.id, hit.post_id, sum(probe.worth) / sqrt(sqrt((hit.length + 10)::float8)) AS worth
  FROM json_to_recordset(${JSON.stringify(probes.map((probe) => ({ ...probe, query: inReach({ within }, probe.query) })))}) probe(query tsquery, worth float8, most int),
    search_entries_holding(probe.query, probe.most, ${inComments}) hit
  GROUP BY hit.id, hit.post_id, hit.length`;
