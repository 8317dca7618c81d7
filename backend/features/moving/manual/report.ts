import { translate } from '../../../platform/i18n.js';
import {
  byName,
  describeFinding,
  groupBy,
  OUTCOMES,
  sitePathOf,
  type Edition,
  type Finding,
} from '../../documents/manual/index.js';
import type { Problem } from '../../documents/store/index.js';
import { printable } from '../printable.js';
import type { Line } from './lines.js';
import type { Folder } from './read.js';

/** Something in a page that its readers will miss. */
export interface Loss extends Omit<Problem, 'kind'> {
  file: string;
  kind: Problem['kind'] | 'missing_include' | 'unknown_include';
}

export interface Report {
  folder?: Folder;
  findings: Finding[];
  losses: Loss[];
  /** Where the pages went. */
  releases?: (Folder & { edition: Edition })[];
}

export const lossesIn = (lines: Line[], problems: Problem[]): Loss[] =>
  problems.map((problem) => {
    const { file = '', number = 1 } = lines[problem.line - 1] ?? lines.at(-1) ?? {};
    return { ...problem, file, line: number };
  });

const nameOf = (kind: Loss['kind']): string => translate('en', `manual:loss_${kind}`);

/** Nothing for what goes to the main manual in no more than two languages, which needs no telling. */
function describeRelease({ edition, pages }: Folder & { edition: Edition }): string[] {
  const languages = [...groupBy(pages, ({ locale }) => locale)].map(
    ([locale, { length }]) => `${locale} ${length}`,
  );
  if (!edition.prefix && !edition.release && languages.length <= 2) return [];
  const where = {
    address: sitePathOf(edition.prefix),
    languages: languages.join(', '),
    name: edition.release ?? '',
  };
  const kind = !edition.release ? 'pages' : edition.is_current ? 'current' : 'release';
  return [translate('en', `manual:note_into_${kind}`, where)];
}

/** A line for each thing to know, with the totals last. */
export function describeReport(
  { folder, findings, losses, releases = [] }: Report,
  withTotals: boolean,
): string[] {
  // A line that is included in many pages is named once. An include that is left as text is named for its cause alone.
  const [missing, unknown] = ['missing_include', 'unknown_include'].map(
    (cause) =>
      new Set(losses.filter(({ kind }) => kind === cause).map(({ file, line }) => `${file}:${line}`)),
  );
  const isSaidOtherwise = ({ file, line, kind }: Loss): boolean | undefined =>
    ((kind === 'not_shown' || kind === 'unknown_include') && missing?.has(`${file}:${line}`)) ||
    (kind === 'not_shown' && unknown?.has(`${file}:${line}`));
  const named = new Map(
    losses
      .filter((loss) => !isSaidOtherwise(loss))
      .sort((a, b) => byName(a.file, b.file) || a.line - b.line)
      .map((loss) => [`${loss.file}:${loss.line}: ${nameOf(loss.kind)}: ${loss.text}`, loss.kind]),
  );
  const kinds = groupBy([...named.values()], (kind) => kind);
  const outcomes = OUTCOMES.map(
    (name) => `${findings.filter(({ outcome }) => outcome === name).length} ${name}`,
  );
  const counts = [...kinds].map(([kind, { length }]) => `${nameOf(kind)} ${length}`).join(', ');
  const lines = [
    folder?.site.generator &&
      translate('en', 'manual:note_site', { generator: folder.site.generator, locale: folder.locale }),
    ...new Set([folder, ...releases].flatMap((read) => read?.site.notes ?? [])),
    ...releases.flatMap(describeRelease),
    ...findings.filter(({ why }) => why).map(describeFinding),
    ...named.keys(),
    findings.some(({ why }) => why === 'other_site') && translate('en', 'manual:hint_manual'),
    kinds.has('outside_picture') && translate('en', 'manual:hint_fetch'),
    folder &&
      !folder.disk.top &&
      (kinds.has('missing_picture') || kinds.has('missing_include')) &&
      translate('en', 'manual:hint_root'),
    withTotals && `Files: ${outcomes.join(', ')}.`,
    translate('en', counts ? 'manual:losses' : 'manual:no_losses', { total: named.size, counts }),
  ];
  return lines.flatMap((line) => (line ? printable(line) : []));
}
