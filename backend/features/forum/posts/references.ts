// `@name` and `#123` are links only where there is such a member, or such a post that the reader may open.
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { App, Context } from '../../../core/index.js';
import { quick, sql } from '../../../platform/database/index.js';
import {
  readingsOf,
  referencesIn,
  renderMarkdown,
  settleReferences,
} from '../../../platform/markdown/index.js';
import { usualForm } from '../../people/accounts/index.js';
import { withTitles } from './titles.js';
import { mayRead } from './visibility.js';

interface Named {
  written: string;
  /** As much of it as is the member's name. */
  name: string;
  id: number;
  kind: string;
}

/** The account that each name after an @ means, in the order of the names. */
export async function accountsNamed({ db }: App, names: string[]): Promise<Named[]> {
  const readings = names.flatMap((written, place) =>
    readingsOf(written).map((name) => ({ place, name, usual: usualForm(name) })),
  );
  if (readings.length === 0) return [];
  return db.rows(
    quick(sql`
      SELECT DISTINCT ON (r.place) (${names}::text[])[r.place + 1] AS written, r.name, u.id, u.kind
      FROM json_to_recordset(${JSON.stringify(readings)}) AS r (place int, name text, usual text)
      JOIN users u ON lower(u.username) = lower(r.usual) ORDER BY r.place, length(r.name) DESC`),
  );
}

async function lookUp(context: Context, html: string): Promise<[Map<string, string>, Set<number>]> {
  const { names, numbers } = referencesIn(html);
  const [accounts, posts] = await Promise.all([
    accountsNamed(context, [...new Set(names)]),
    numbers.length === 0
      ? []
      : context.db.rows<{ id: number }>(
          quick(
            sql`SELECT id FROM posts p WHERE id = ANY(${numbers}::bigint[]) AND ${mayRead(context.actor, 'p')}`,
          ),
        ),
  ]);
  return [new Map(accounts.map(({ written, name }) => [written, name])), new Set(posts.map(({ id }) => id))];
}

/** Gives a function that renders members' texts for this reader. Those of one turn share a look-up. */
export function forumRenderer(context: Context): (body: string, nofollow?: boolean) => Promise<string> {
  const options = { forum: true, origin: context.url(''), locale: context.locale };
  const waiting: string[] = [];
  let found: ReturnType<typeof lookUp> | undefined;
  return async (body, nofollow) => {
    const html = await withTitles(context, await renderMarkdown(body, { ...options, nofollow }));
    if (!html.includes('">@') && !html.includes('">#')) return html;
    if (waiting.push(html) === 1 || !found)
      found = nextTurn().then(() => lookUp(context, waiting.splice(0).join('')));
    return settleReferences(html, ...(await found));
  };
}
