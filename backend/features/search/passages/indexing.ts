import { sql, type Database, type Sql } from '../../../platform/database/index.js';
import { plainTextOf } from '../../../platform/markdown/index.js';
import {
  inspect,
  MANUAL_ORGANIZATION_ID,
  withoutTitle,
  type LoadedDocument,
} from '../../documents/store/index.js';
import { lexeme } from '../text/tsquery.js';
import { SCRIPT_MARKS, TITLE_MARK } from '../text/vector.js';
import { isIdeographic } from '../text/words.js';
import { cutPassages } from './cut.js';
import { packWording, termsIn, type Wording } from './wording.js';

/** Raise it when passages are cut or worded otherwise: stored documents are then indexed again. */
export const PASSAGES_VERSION = 1;

/** The manual's passages are counted beside the posts, under this mark. */
export const PASSAGE_MARK = '~';

const MOST_PASSAGES = 2000;
// A heading is stored with each passage under it.
const LONGEST_HEADING = 300;

export const scriptOf = (term: string): string =>
  SCRIPT_MARKS[isIdeographic(term) ? 'ideographic' : 'alphabetic'];

function lexemesOf({ above, heading, body }: Wording): string {
  const terms = [...new Set([...above, ...heading, ...body])];
  return [...new Set([...terms, ...terms.map(scriptOf)])]
    .map((term) => PASSAGE_MARK + term)
    .concat(heading.map((term) => TITLE_MARK + PASSAGE_MARK + term))
    .map(lexeme)
    .join(' ');
}

/** `start` is where a passage begins in `plain`, and `opening` the place of the last passage of the section around it, or -1. */
function passagesOf({ title, file: { body }, organization_id }: LoadedDocument, plain: string): object[] {
  const anchors = new Map(
    inspect(withoutTitle({ title, body })).headings.map(({ start, id }) => [start, id]),
  );
  let read = 0;
  return cutPassages(body, inspect(body).headings)
    .slice(0, MOST_PASSAGES)
    .map((passage) => ({ ...passage, words: plainTextOf(passage.text) }))
    .filter(({ words }) => words !== '')
    .map(({ trail, text, words }, place, all) => {
      const [opening = ''] = words.split('\n', 1);
      const asLine = plain.indexOf(`\n${opening}\n`, read);
      const start = place === 0 ? 0 : Math.max(read, asLine >= 0 ? asLine : plain.indexOf(opening, read));
      read = Math.min(plain.length, start + (words.length >> 1));
      const nearest = trail.at(-1);
      const anchor = nearest && nearest.id.length <= LONGEST_HEADING && anchors.get(nearest.start);
      const headings = trail.map((heading) => heading.text.slice(0, LONGEST_HEADING).toWellFormed());
      const wording = {
        above: termsIn([...new Set([title, ...headings.slice(0, -1)])].join('\n')),
        heading: termsIn(headings.at(-1) ?? title),
        body: termsIn(words),
      };
      return {
        place,
        start,
        text,
        depth: trail.length,
        opening: all.findLastIndex(
          (other, at) =>
            at < place &&
            other.trail.length < trail.length &&
            other.trail.every((heading) => trail.includes(heading)),
        ),
        length: wording.body.length,
        wording: packWording(wording),
        ...(anchor && { anchor, heading: nearest.id, heading_text: headings.at(-1) }),
        ...(organization_id === MANUAL_ORGANIZATION_ID && { terms: lexemesOf(wording) }),
      };
    });
}

/** A generated reference repeats the same words hundreds of times, so it has no say in their weight. */
export const announcePassages = (sign: 1 | -1, passages: Sql): Sql => sql`
  INSERT INTO search_term_changes (terms, posts, texts)
  SELECT terms, CASE WHEN generated THEN 0 ELSE ${sign}::int END, ${sign}::int FROM (${passages}) passage WHERE terms IS NOT NULL`;

export async function addPassages(
  db: Database,
  entryId: number,
  document: LoadedDocument,
  plain: string,
): Promise<void> {
  await db.run(sql`
    WITH added AS (
      INSERT INTO search_passages (entry_id, place, start, text, depth, opening, length, wording, anchor, heading, heading_text, terms)
      SELECT ${entryId}::int, * FROM json_to_recordset(${JSON.stringify(passagesOf(document, plain))}) given(
        place int, start int, text text, depth int, opening int, length int, wording text, anchor text, heading text, heading_text text, terms tsvector)
      RETURNING terms
    ) ${announcePassages(1, sql`SELECT terms, ${document.origin === 'generated'}::boolean AS generated FROM added`)}`);
}
