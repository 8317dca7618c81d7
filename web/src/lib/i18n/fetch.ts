import type { Shell } from '$lib/shell/data';

type Messages = Record<string, string>;

const fetched = new Map<string, Messages>();

/** The part of a page's data that holds these namespaces, for a page that came without it. */
export async function fetchMessages(
  { locale, messagesVersion }: Shell,
  namespaces: string[],
): Promise<Record<`messages:${string}`, Messages>> {
  const entries = namespaces.map(async (name) => {
    const address = `/_words/${locale}/${name}.json?v=${messagesVersion}`;
    if (!fetched.has(address)) fetched.set(address, await (await fetch(address)).json());
    return [`messages:${name}`, fetched.get(address)];
  });
  return Object.fromEntries(await Promise.all(entries));
}
