import { termsOf, wordsOf } from '../text/words.js';

/** The terms of a passage or a thread, in their order. */
export interface Wording {
  /** Of the page's title and the headings further up. */
  above: string[];
  heading: string[];
  body: string[];
}

/** A text's terms, and after them those of its compounds: Wi-Fi is also wifi, and `place_pin` is rarer than its parts. */
export function termsIn(text: string): string[] {
  const words = wordsOf(text);
  const compounds = words.flatMap(({ start, spelling, ideograph }, at) => {
    const before = words[at - 1];
    const isJoined = before?.end === start - 1 && !ideograph && '-_'.includes(text.charAt(start - 1));
    return isJoined ? before.spelling + spelling : [];
  });
  return [...termsOf(words), ...wordsOf(compounds.join(' ')).map(({ stem }) => stem)];
}

export const packWording = ({ above, heading, body }: Wording): string =>
  [above, heading, body].map((terms) => terms.join(' ')).join('\n');

export function unpackWording(packed: string): Wording {
  const [above = [], heading = [], body = []] = packed
    .split('\n')
    .map((terms) => (terms ? terms.split(' ') : []));
  return { above, heading, body };
}
