import { sql, type Sql } from '../../../platform/database/index.js';
import { allOf, lexeme } from '../text/tsquery.js';
import { TITLE_MARK } from '../text/vector.js';
import type { Profile } from './profile.js';
import type { TermWeights } from './weights.js';

/** One look into the term index: each of at most `most` posts that match it earns `worth`. */
export interface Probe {
  query: string;
  worth: number;
  most: number;
}

interface Lead {
  lexeme: string;
  worth: number;
  posts: number;
  /** The share of posts that hold it. */
  spread: number;
}

const MOST_SINGLE = 64;
const MOST_UNSEEN = 16;
const MOST_JOINT = 4;
const JOINT_POSTS = 150;
// Room for posts that the counts have not heard of yet.
const UNCOUNTED_POSTS = 100;

export const lexemesOf = ({ terms, title }: Profile): string[] => [
  ...terms.keys(),
  ...[...title.keys()].map((term) => TITLE_MARK + term),
];

/** Terms, and title terms, in the order of what they tell for the rows that they cost. */
export function leadsOf(draft: Profile, weights: TermWeights): Lead[] {
  const leads = lexemesOf(draft).map((name): Lead => {
    const term = name.replace(TITLE_MARK, '');
    const posts = weights.posts(name);
    const worth = (draft.terms.get(term) ?? 1) * weights.of(term) ** 2;
    return { lexeme: name, worth, posts, spread: posts / Math.max(1, weights.peers(term)) };
  });
  return leads.sort((a, b) => b.worth / Math.sqrt(b.posts || 1) - a.worth / Math.sqrt(a.posts || 1));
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
    expected = group.length === 0 ? lead.posts : expected * lead.spread;
    group.push(lead);
    if (group.length < 2 || expected > JOINT_POSTS / 3) continue;
    if (probes.push(probeOf(group, JOINT_POSTS)) === MOST_JOINT) return probes;
    group = [];
  }
  return group.length > 0 ? [...probes, probeOf(group, JOINT_POSTS)] : probes;
}

/** Plans probes that read about `budget` rows in all, however many posts the site has. */
export function planProbes(draft: Profile, weights: TermWeights, budget: number): Probe[] {
  const leads = leadsOf(draft, weights);
  const unseen = leads.filter((lead) => lead.posts === 0).slice(0, MOST_UNSEEN);
  const single: Lead[] = [];
  const common: Lead[] = [];
  for (const lead of leads.filter(({ posts }) => posts > 0)) {
    if (single.length === MOST_SINGLE) break;
    const affordable = lead.posts <= budget;
    (affordable ? single : common).push(lead);
    if (affordable) budget -= lead.posts;
  }
  const wholeTitle = leads.filter((lead) => lead.lexeme.startsWith(TITLE_MARK)).slice(0, 12);
  return [
    ...[...unseen, ...single].map((lead) => probeOf([lead], lead.posts + UNCOUNTED_POSTS)),
    ...jointProbes(common),
    ...(wholeTitle.length > 1 ? [probeOf(wholeTitle, JOINT_POSTS)] : []),
  ];
}

/** The `id` and `post_id` of the entries that the probes reach, those that earn most for their length first. */
export const entriesByWorth = (probes: Probe[], { inComments }: { inComments: boolean }): Sql => sql`
  SELECT hit.id, hit.post_id
  FROM json_to_recordset(${JSON.stringify(probes)}) probe(query tsquery, worth float8, most int),
    search_entries_holding(probe.query, probe.most, ${inComments}) hit
  GROUP BY hit.id, hit.post_id, hit.length
  ORDER BY sum(probe.worth) / (hit.length + 10)::float8 ^ 0.25 DESC, hit.id`;
