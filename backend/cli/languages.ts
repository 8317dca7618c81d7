import { Command } from 'commander';
import { OperatorError } from '../platform/operator-error.js';

/** Only staff and operators read these, so a language is of use without them. */
const FOR_STAFF = [
  /^([\w-]*admin[\w-]*|audit|bulk|forum-import|github|moderation|reference|site-invitations|staff-tools|triage[\w-]*):/,
  /^manual:(load_|note_|loss|hint_|doubt|no_losses)/,
  /^manual:(import_|release|bad_release|key_reserved|prefix_taken|\w+_stays|stays_in|nothing_to_freeze|space_has)/,
  /^(docs-editor:manuals\.|mail:(?!cut|nothing_cut))/,
  /^(gaps:|help:admin\.|forms:(?!(yes|required|missing)$))/,
];

async function listLanguages(tag: string | undefined, { staff = false }): Promise<void> {
  const { LOCALES, messagesLacking, nameOf, NAMESPACES, toLocale, unusedMessages } =
    await import('../platform/i18n.js');
  const isWanted = (key: string): boolean =>
    key !== 'language:name' && (staff || !FOR_STAFF.some((pattern) => pattern.test(key)));
  const lacking = (locale: string): [string, object][] =>
    NAMESPACES.flatMap((namespace) => {
      const messages = Object.entries(messagesLacking(locale, namespace));
      const wanted = messages.filter(([name]) => isWanted(`${namespace}:${name}`));
      return wanted.length > 0 ? [[`${namespace}.json`, Object.fromEntries(wanted)]] : [];
    });

  for (const fault of unusedMessages) console.error(fault);
  if (unusedMessages.length > 0) process.exitCode = 1;
  if (tag) {
    const locale = toLocale(tag);
    if (!locale)
      throw new OperatorError(`"${tag}" has no folder of messages. There are ${LOCALES.join(', ')}.`);
    return console.log(JSON.stringify(Object.fromEntries(lacking(locale)), null, 2));
  }
  for (const locale of LOCALES) {
    const count = lacking(locale).flatMap(([, messages]) => Object.keys(messages)).length;
    console.log(`${locale}\t${nameOf(locale)}\t${count} left in English`);
  }
}

export const languagesCommand = new Command('languages')
  .description("List the site's languages and check their files, or print the messages that one still lacks")
  .argument('[tag]', 'a language, such as de')
  .option('--staff', "count the messages of staff's pages too")
  .action(listLanguages);
