// Which lines of a mail are its writer's. Where it is not plain, a line stays.
import * as phrases from './phrases.js';

export interface Line {
  source: string;
  /** Without markup, quotation marks and outer spaces. */
  words: string;
  quoted: boolean;
  /** Inside a block of code. */
  code: boolean;
}

/** What a program wrote to introduce a quotation: the lines from `start` up to `end`. */
interface Opening {
  start: number;
  end: number;
  /** It names this site, or the mail's own subject. */
  ours: boolean;
  /** A person would not have written or pasted it. */
  sure: boolean;
}

type Recognize = (text: string) => boolean;

const LONGEST_PHRASE = 300;
const LONGEST_SIGNATURE = 20;
const LONGEST_HEADER = 30;

const isShort = (line?: Line): line is Line =>
  line !== undefined && !line.code && line.words.length <= LONGEST_PHRASE;
const textOf = (lines: Line[]): string => lines.map(({ words }) => words).join(' ');

/** "From:", "Sent:", "To:" and "Subject:", perhaps under a divider. */
function headerAt(lines: Line[], first: number, isOurs: Recognize): Opening | undefined {
  const from = lines[first];
  if (!isShort(from) || from.quoted) return undefined;
  const labels = [phrases.labelOf(from.words)];
  if (!labels[0] || !(phrases.meansFrom(labels[0]) || phrases.hasAddress(from.words))) return undefined;
  let end = first + 1;
  // A long list of recipients is wrapped, so two lines without a name may come between.
  for (
    let next = end;
    next < Math.min(end + 3, first + LONGEST_HEADER) && lines[next]?.quoted === false;
    next++
  ) {
    const words = lines[next]?.words ?? '';
    const label = phrases.labelOf(words);
    if (phrases.meansFrom(label) || (phrases.isDivider(words) && !words.startsWith('|'))) break;
    if (!label) continue;
    labels.push(label);
    end = next + 1;
  }
  let start = first;
  while (start > first - 3 && isShort(lines[start - 1]) && phrases.isDivider(lines[start - 1]?.words ?? ''))
    start--;
  const above = lines.slice(Math.max(start - 1, 0), first).map(({ words }) => words);
  const isNamed = above.some(phrases.saysOriginal);
  if (labels.length < (isNamed ? 2 : 3) || above.some(phrases.saysForwarded)) return undefined;

  const text = textOf(lines.slice(first, end));
  const sure = isNamed || labels.some(phrases.meansSent) || (start < first && phrases.meansFrom(labels[0]));
  const isHeader =
    sure || (phrases.hasDate(text) && (phrases.meansFrom(labels[0]) || (start < first && labels.length > 3)));
  return isHeader ? { start, end, sure, ours: isOurs(text) } : undefined;
}

/** "On Monday, Ann wrote:", which may be wrapped. Apple Mail puts it inside the quotation. */
function attributionAt(lines: Line[], last: number, isOurs: Recognize): Opening | undefined {
  const line = lines[last];
  if (!isShort(line) || (line.quoted && lines[last - 1]?.quoted)) return undefined;
  if (line.quoted) {
    const text = textOf(lines.slice(last, last + 2).filter(isShort));
    const isOpening =
      phrases.isAttribution(line.words) || phrases.isAttribution(text) || phrases.saysOriginal(line.words);
    return isOpening ? { start: last, end: last, sure: true, ours: isOurs(text) } : undefined;
  }
  if (phrases.saysOriginal(line.words) && /^[-—_=]/.test(line.words))
    return { start: last, end: last + 1, sure: true, ours: isOurs(textOf(lines.slice(last, last + 6))) };
  if (!/[:：]$/.test(line.words)) return undefined;

  // A wrapped one has its date on an earlier line, which is no finished sentence.
  const above = [2, 1].map((up) => lines[last - up]);
  const wrapped = above.findLastIndex((each) => isShort(each) && !each.quoted && phrases.hasDate(each.words));
  const whole = lines.slice(last - 2 + wrapped, last + 1);
  const isWrapped =
    wrapped >= 0 &&
    !phrases.hasDate(line.words) &&
    whole.slice(0, -1).every(({ words }) => words.length > 35 && !/[.!?。！？]$/.test(words));
  const text = isWrapped ? textOf(whole) : line.words;
  if (!phrases.isAttribution(text)) return undefined;
  const [isDated, isSigned] = [phrases.hasDate(text), phrases.hasAddress(text)];
  if (!(isDated && isSigned) && !lines[last + 1]?.quoted) return undefined;
  const start = isWrapped ? last + 1 - whole.length : last;
  return { start, end: last + 1, ours: isOurs(text), sure: isDated || isSigned };
}

function quotationIn(lines: Line[], isOurs: Recognize): Line[] {
  const openings = lines.flatMap(
    (_, at) => headerAt(lines, at, isOurs) ?? attributionAt(lines, at, isOurs) ?? [],
  );
  const endsQuoted = lines.findLast((line) => line.quoted || isOurs(line.words))?.quoted ?? false;
  const opening =
    openings.find(({ ours, sure }) => ours && sure) ??
    openings.find(({ ours }) => ours) ??
    openings.find(({ sure }) => sure) ??
    openings.find(({ start, end }) => lines[end]?.quoted && (start === 0 || lines.at(-1)?.quoted));
  if (!opening) return unannouncedIn(lines);

  const rest = lines.slice(opening.start);
  const after = lines.slice(opening.end);
  const isHeader = !/[:：]$/.test(lines[opening.end - 1]?.words ?? '');
  if (after[0]?.quoted || (!isHeader && endsQuoted && after.at(-1)?.quoted)) {
    const further = openings.filter(
      ({ start, end, sure }) => sure && start > opening.start && lines[end]?.quoted,
    );
    const introductions = [opening, ...further].flatMap(({ start, end }) => lines.slice(start, end));
    return [...introductions, ...rest.filter(({ quoted }) => quoted)];
  }
  // Nothing marks where this kind ends. Somebody who wrote nothing above it has written below our mail's last line.
  if (opening.start > 0) return rest;
  const footer = rest.findLastIndex(({ source }) => source.includes('/notifications/unsubscribe'));
  return footer >= 0 ? rest.slice(0, footer + 1) : isHeader ? rest : lines.slice(0, opening.end);
}

/** With no opening, `>` may be a prompt or the writer's own quotation. It is the mail's if the text begins or ends so. */
function unannouncedIn(lines: Line[]): Line[] {
  if (lines[0]?.quoted) return lines.filter(({ quoted }) => quoted);
  const lastOwn = lines.findLastIndex(({ quoted }) => !quoted);
  return /[:：]$/.test(lines[lastOwn]?.words ?? '') ? [] : lines.slice(lastOwn + 1);
}

/** Of the writer's lines. Two hyphens without the space may be a dash between paragraphs, so no sentence may follow them. */
function signatureIn(own: Line[], stopsAt: Set<Line>): Line[] {
  const start = own.findLastIndex(({ words, code }) => words === '--' && !code);
  const end = own.findIndex(
    (line, at) => at > start && (stopsAt.has(line) || phrases.isPostscript(line.words)),
  );
  const block = start > 0 ? own.slice(start, end < 0 ? undefined : end) : [];
  const isSentence = ({ words }: Line): boolean =>
    words.length > 100 || /[!?。！？]$|(?:\S+ ){3}\p{Ll}+\.$/u.test(words);
  const isSignature =
    block.length <= LONGEST_SIGNATURE && (block[0]?.source === '-- ' || !block.some(isSentence));
  const advertisements = own.filter(
    (line, at) => at > 0 && isShort(line) && phrases.isAdvertisement(line.words),
  );
  return [...(isSignature ? block : []), ...advertisements];
}

/** The lines that are quotation or signature. `isOurs` is left out for a mail that answers none, whose quotations are its matter. */
export function linesToCut(all: Line[], isOurs?: Recognize): Set<Line> {
  const lines = all.filter(({ words, quoted }) => words !== '' || quoted);
  const cut = new Set(isOurs ? quotationIn(lines, isOurs) : []);
  const afterQuotation = new Set(lines.filter((_, at) => cut.has(lines[at - 1] as Line)));
  const own = lines.filter((line) => !cut.has(line));
  for (const line of signatureIn(own, afterQuotation)) cut.add(line);
  return cut;
}
