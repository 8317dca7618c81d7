import { decodeEntities } from './parser.js';
import { buildTree } from './tree/build.js';

const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\ufff9-\ufffb]/u;
const JOINING_SCRIPTS =
  'Arab Syrc Nkoo Mong Deva Beng Guru Gujr Orya Taml Telu Knda Mlym Sinh Mymr Khmr Tibt Thai Laoo'
    .split(' ')
    .map((script) => String.raw`\p{scx=${script}}`)
    .join('');
/** Where an invisible character shapes what is seen. One each: a run of them can carry a message. */
const NEEDED = new RegExp(
  [
    String.raw`\u{1f3f4}\u{e0067}\u{e0062}[\u{e0061}-\u{e007a}]{3}\u{e007f}`,
    String.raw`\p{Extended_Pictographic}[\ufe0e\ufe0f\p{Emoji_Modifier}]?(?:\u200d(?=\p{Extended_Pictographic}))?`,
    String.raw`[#*\d]\ufe0f\u20e3`,
    String.raw`[${JOINING_SCRIPTS}][\u200c\u200d\u180b-\u180f]`,
    String.raw`[\p{scx=Thai}\p{scx=Laoo}\p{scx=Khmr}\p{scx=Mymr}]\u200b`,
    String.raw`\p{Script=Han}\p{Variation_Selector}`,
    String.raw`^\ufeff`,
  ].join('|'),
  'gu',
);

const hasInvisible = (text: string): boolean =>
  INVISIBLE.test(text) && INVISIBLE.test(text.replace(NEEDED, ''));

/** Whether a post or comment holds what an agent reads and a person does not see. */
export function hasHiddenText(text: string): boolean {
  if (hasInvisible(text) || hasInvisible(decodeEntities(text))) return true;
  if (!text.includes('<!--') && !text.includes(']:')) return false;
  return buildTree(text, true).unseen.length > 0;
}
