// Words and marks with which a name would claim to speak for the site.
import { blurred, readingsOf } from './looks.js';

const anyOf = (words: string): string => `(?:${words.split(' ').map(blurred).join('|')})`;

/** No person's name holds these, so they count anywhere. */
const UNMISTAKABLE = new RegExp(
  anyOf(
    'administrator administrateur administrador moderator moderateur moderador sysadmin webmaster helpdesk',
  ) + '|管理员|管理团队|管理者|管理人|版主|站长|官方|工作人员|客服',
);
/** These count only as words, as Stafford, Modi and Ahmad Minhas are names. */
const TITLE = anyOf('admin staff mod official support system team');
const FILLER = 'the site forum community customer tech super head lead member account';
const RUNS = Array.from({ length: 12 }, (_, index) => index + 1);
const BADGES = /[✓✔☑✅🗸🗹🛡]/u;

/** `siteLooks` are the looks of the site's name, which a title is often joined to. */
export async function bearsTitle(name: string, siteLooks: string[]): Promise<boolean> {
  const filler = `${anyOf([FILLER, ...siteLooks].join(' '))}{0,2}`;
  const title = new RegExp(`^${filler}(?:${TITLE}s?){1,2}${filler}$`);
  const isTitle = (text: string): boolean =>
    [text, text.replace(/^[^a-z]+|[^a-z]+$/gi, '')].some((word) => title.test(blurred(word)));
  // Each run of words, so that spaces and dots between the letters hide nothing.
  const holdsTitle = (words: string[]): boolean =>
    words.some((_, start) => RUNS.some((length) => isTitle(words.slice(start, start + length).join(''))));
  return (
    BADGES.test(name) ||
    (await readingsOf(name)).some((words) => UNMISTAKABLE.test(blurred(words.join(''))) || holdsTitle(words))
  );
}
