const LONGEST_TITLE = 120;
// A visitor's address is encoded again on the way through signing in, and proxies refuse long ones.
const LONGEST_QUESTION = 3000;

function fitted(text: string): string {
  let room = LONGEST_QUESTION;
  return [...text.toWellFormed()]
    .filter((letter) => (room -= encodeURIComponent(letter).length) >= 0)
    .join('');
}

/** The composer's address, with the fields that the product's page gave and what was asked. */
export function reportAddress(given: string, question: string, kind?: string): string {
  const fields = new URLSearchParams(given);
  const [first = ''] = question.trim().split('\n');
  const title = [...first].slice(0, LONGEST_TITLE).join('');
  const body = [title === question.trim() ? '' : fitted(question.trim()), fields.get('body')]
    .filter(Boolean)
    .join('\n\n');
  for (const [name, value] of Object.entries({ title, body, kind })) if (value) fields.set(name, value);
  return `/new?${fields}`;
}
