// A pasted log is mostly noise, and every word of a question costs time.

const LONGEST_QUESTION = 700;
const MOST_LINES = 3;
const LONGEST_LINE = 300;
const ROOM = 400;

const COLOURS = /\p{Cc}\[[\d;]*m/gu;
// Times, addresses in memory, ids, and the folders and line numbers of somebody's own files.
const PERSONAL = new RegExp(
  [
    /\b\d{4}[-/]\d\d[-/]\d\d(?:[T ]\d\d:\d\d[\d:.,]*Z?)?|\b\d\d:\d\d:\d\d[\d.,]*/,
    /\b0x[\da-f]{9,}\b|\b[\da-f]{8}-[\da-f-]{27}\b|\b[\da-f]{16,}\b/,
    /(?<![\w:/.-])(?:[a-z]:|~)?(?:[/\\][\w.@+-]{1,60}){3,20}[/\\]/,
    /(?<=\.[a-z]{1,6}):\d+(?::\d+)?/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gi',
);
const FRAME = /^(at \S|File "|#\d+ |goroutine \d|\.\.\. \d+ more|Traceback)/;
const FAULT = /(?:error|exception|fatal|panic|错误|异常)\]? ?[:：[]|^\W{0,3}(?:error|fatal)\b|\berr!/i;
const TROUBLE =
  /\b(?:error|fail(?:ed|s|ure)?|cannot|can't|could not|couldn't|unable|undefined|not found|no such|denied|refused|invalid|missing|timed out)\b|失败|无法|找不到|报错/i;
const CHATTER = /^\W{0,3}(?:warn(?:ing)?|info|debug|trace)\b/i;
// What a build tool adds to any failure.
const AFTERMATH =
  /exit(?:ed with)? (?:code|status)|\*\*\* \[|complete log|compilation terminated|^build failed\W*$/i;

export const soundsLikeTrouble = (text: string): boolean => FAULT.test(text) || TROUBLE.test(text);

function weightOf(line: string): number {
  if (FRAME.test(line)) return 0;
  if (AFTERMATH.test(line) || CHATTER.test(line)) return 1;
  return FAULT.test(line) && /\p{L}{2}.* \p{L}|\p{sc=Han}/u.test(line)
    ? 3
    : TROUBLE.test(line) || /[?？]$/.test(line)
      ? 2
      : 1;
}

/** A question as it is. Of a log, the lines that say what went wrong, each once and in their order. */
export function whatTells(pasted: string): string {
  const text = pasted.replace(COLOURS, '').replace(PERSONAL, ' ').trim() || pasted.trim();
  const written = text.split(/[\r\n]+/).filter((line) => line.trim());
  if (text.length <= LONGEST_QUESTION && written.length <= MOST_LINES) return text;

  const lines = written
    .flatMap((line) => (line.length > LONGEST_LINE ? line.split(/(?<=[.?!] |[。？！])/) : line))
    .map((line) => line.replace(/\s+/g, ' ').trim().slice(0, LONGEST_LINE).toWellFormed());
  const distinct = [...new Map(lines.map((line) => [line.replace(/\d+/g, ''), line])).values()];
  const weighed = distinct.map((line, place) => ({ line, place, weight: weightOf(line) }));
  const least = weighed.some(({ weight }) => weight > 1) ? 2 : 0;
  // A log mostly comes under a line that says what was tried.
  if (weighed[0]?.weight === 1 && !CHATTER.test(weighed[0].line)) weighed[0].weight = 2;
  let room = ROOM;
  return weighed
    .filter(({ weight }) => weight >= least)
    .sort((a, b) => b.weight - a.weight)
    .filter(({ line }) => (room -= line.length) + line.length > 0)
    .sort((a, b) => a.place - b.place)
    .map(({ line }) => line)
    .join('\n');
}
