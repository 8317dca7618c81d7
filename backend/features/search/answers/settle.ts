// Which comment settled a thread. The one that matches an error is mostly somebody else who has it too.

export interface Reply {
  id: number;
  parent_id: number | null;
  /** Its start. */
  body: string;
  like_count: number;
  by_staff: boolean;
  by_asker: boolean;
  username: string | null;
}

export interface Thread {
  kind: string;
  status: string;
  accepted_comment_id: number | null;
  /** The oldest first. */
  replies: Reply[];
}

// A closed thread was settled somehow, so any reply that says something is better than the symptom.
const LEAST_MERIT = { open: 2, closed: 0.1 };

const anyOf = (...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join('|'), 'im');

const REMEDY = anyOf(
  /\b(?:fix(?:e[sd])?|solutions?|solve[sd]|resolved|work-?around|caused by|turn(?:s|ed) out|my mistake)\b/,
  /\bthe (?:cause|reason|problem|issue|trick) (?:is|was)\b/,
  /\b(?:you(?:'ll| will)? (?:need|have to|must|should|can|could|want)|make sure|instead|try \w+|should work|is enough)\b/,
  /(?:^|[.:,;] )(?:just |please |then )?(?:add|set|run|use|install|upgrade|update|remove|delete|change|pass|enable|disable|turn|restart|rebuild|clear|open|put|switch|replace)\b/,
  /解决(?:办法|方法|方案)|原因是|需要|试试|改[成为用]|升级到|加上|已修复|即可|就[好行可]/,
);
const NAMES_A_CHANGE = /\b(?=[a-f]*\d)[\da-f]{7,40}\b|\/(?:pull|commit|merge_requests)\/\w/;
const CONFIRMS = anyOf(
  /\b(?:that|this|it)(?:'s)? (?:\w+ )?(?:work(?:s|ed|ing)|fixe[sd] (?:it|my|the)|solve[sd] (?:it|my|the)|did (?:it|the trick)|was it|helped)\b/,
  /\bworks? (?:now|for me|fine|perfectly|great)\b|\b(?:this|that)(?: is|'s) the (?:fix|answer|solution)\b|\b(?:problem|issue) solved\b/,
  /解决了|可以了|好了|有用|搞定/,
);
const THANKS = /\bthank(?:s| you)\b|\bappreciated\b|谢谢|感谢/i;
const DENIES =
  /\b(?:still(?! works)|(?:did|does|do)(?: not|n't) (?:work|help|fix|solve)|no luck|not (?:working|fixed))\b|还是|仍然|依然|不行|没用/i;
const ME_TOO =
  /\b(?:same (?:here|issue|problem|error|thing)|me too|any (?:update|news|progress)|I(?:'m| am)? (?:also|too)\b|(?:see|get|hav|hitt?)(?:e|t?ing|s)? (?:this|it) too|bump)\b|^\+1|同样|同问|我也/i;
const ASKS_BACK =
  /\b(?:(?:can|could|would) you|which version|please (?:share|attach|provide|post|send))\b|请提供|能否/i;
const LINK = /comment[-=](\d+)/g;
const CODE = /```[^]*?(?:```|$)|~~~[^]*?(?:~~~|$)/g;

/** What its author says, without quotations and pasted output. */
const ownWords = ({ body }: Pick<Reply, 'body'>): string =>
  body
    .replace(CODE, '')
    .replace(/^ *>.*/gm, '')
    .replaceAll('’', "'")
    .trim();

/** Raise it when `offersRemedy` decides otherwise: stored comments are then indexed again. */
export const REMEDIES_VERSION = 1;

export const offersRemedy = (comment: Pick<Reply, 'body'>): boolean => REMEDY.test(ownWords(comment));

const confirms = (reply: Reply): boolean => CONFIRMS.test(ownWords(reply)) && !DENIES.test(ownWords(reply));

const isClosed = ({ status }: Thread): boolean => status === 'resolved' || status === 'declined';

function meritOf(reply: Reply, thread: Thread, matched: number | null): number {
  const words = ownWords(reply);
  // "Thanks for the fix" is none.
  const remedies = REMEDY.test(words.replace(/\bthank[^.!\n]{0,80}/gi, ''));
  const next = thread.replies.find((other) => other.id > reply.id && other.username !== reply.username);
  const reactions = thread.replies.filter(
    (other) => other.parent_id === reply.id || (other === next && !other.parent_id),
  );
  const ofAsker = reactions.filter((other) => other.by_asker).map(ownWords);
  const signs: [holds: boolean, worth: number][] = [
    [remedies, 2],
    [remedies && reply.body.includes('`'), 0.5],
    [NAMES_A_CHANGE.test(words), 1],
    [reply.by_staff, isClosed(thread) ? 2 : 1],
    [!reply.by_asker && words.length > 20, thread.kind === 'question' ? 2 : 0.5],
    [reactions.some(confirms) || ofAsker.some((said) => THANKS.test(said) && !DENIES.test(said)), 1.5],
    [ofAsker.some((said) => DENIES.test(said)), -2],
    [ME_TOO.test(words), remedies ? -1 : -4],
    // "Can you pull it and test?" follows a change.
    [(ASKS_BACK.test(words) || /[?？]$/.test(words)) && !NAMES_A_CHANGE.test(words), remedies ? -0.5 : -3],
    [reply.by_asker && DENIES.test(words), -2],
    // A thread drifts, and what answers a comment comes after it.
    [matched !== null && reply.id < matched, -0.5],
    [matched !== null && reply.parent_id === matched, 1],
  ];
  return signs.reduce((sum, [holds, worth]) => sum + (holds ? worth : 0), Math.log2(1 + reply.like_count));
}

/** What this reply links to, or thanks for. */
function pointedToBy(reply: Reply, thread: Thread): Reply | undefined {
  const others = thread.replies.filter((other) => other !== reply);
  const words = ownWords(reply);
  const linked = Array.from(words.matchAll(LINK), ([, id]) =>
    others.find((other) => other.id === Number(id)),
  ).find(Boolean);
  if (linked && !DENIES.test(words) && meritOf(linked, thread, null) >= 0) return linked;
  if (!confirms(reply)) return undefined;
  const earlier = others.filter((other) => other.id < reply.id && other.username !== reply.username);
  const isGood = (other: Reply): boolean => meritOf(other, thread, null) > LEAST_MERIT.open;
  const named = earlier.filter(({ username }) => username && words.includes(`@${username}`));
  const addressed = others.find(({ id }) => id === reply.parent_id) ?? named.findLast(isGood) ?? named.at(-1);
  if (addressed || !reply.by_asker) return addressed;
  // "I removed the folder, and it worked" is its own answer. "It works now, thanks" points back.
  if (REMEDY.test(words) && !THANKS.test(words)) return reply;
  return earlier.findLast(isGood);
}

/** The accepted answer, else what staff or the asker last pointed to, else the best reply, if any is good enough. */
export function whatSettled(thread: Thread, matched: number | null = null): Reply | undefined {
  const accepted = thread.replies.find(({ id }) => id === thread.accepted_comment_id);
  if (accepted) return accepted;
  for (const reply of thread.replies.toReversed()) {
    const pointed = (reply.by_staff || reply.by_asker) && pointedToBy(reply, thread);
    if (pointed) return pointed;
  }
  const [best] = thread.replies
    .map((reply) => ({ reply, merit: meritOf(reply, thread, matched) }))
    .sort((a, b) => b.merit - a.merit || b.reply.id - a.reply.id);
  return best && best.merit >= LEAST_MERIT[isClosed(thread) ? 'closed' : 'open'] ? best.reply : undefined;
}
