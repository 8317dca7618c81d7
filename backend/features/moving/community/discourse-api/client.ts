import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { causeOf, only } from '../../../../platform/operator-error.js';
import { waitAfter } from '../../download.js';
import { fieldsOf } from '../readers/json-records.js';
import { Unreadable, type Message } from '../records.js';

const TIMEOUT_MS = 60_000;
const MOST_FAILURES = 5;
const MOST_WAITS = 30;
const LONGEST_GUESS_MS = 60_000;

const Limited = z.object({ extras: z.object({ wait_seconds: z.number() }) });

/** The forum answered, and would not give this. */
export class Refused extends Unreadable {
  constructor(
    readonly status: number,
    path: string,
    location: string | null,
  ) {
    super(location ? 'forum_redirects' : 'forum_refuses', { status, path, location: location ?? '' });
  }
}

/** Discourse's API, asked one thing at a time. No redirect is followed, so the key reaches no other address. */
export class DiscourseClient {
  constructor(
    readonly site: string,
    private readonly key: string,
    readonly username: string,
    private readonly tell: (message: Message) => void,
  ) {}

  async get<Schema extends z.ZodType>(schema: Schema, path: string): Promise<z.output<Schema>> {
    const [shown = ''] = path.split('?');
    for (let [failures, waits] = [0, 0]; ;) {
      const answer = await this.send(path);
      if (typeof answer === 'string') {
        if (++failures > MOST_FAILURES) throw new Unreadable('forum_failed', { reason: answer });
        await sleep(250 * 2 ** failures);
        continue;
      }
      const { response, body } = answer;
      if (response.status === 429) {
        if (++waits > MOST_WAITS) throw new Unreadable('forum_failed', { reason: 'HTTP 429' });
        await this.waitOut(response, body, waits);
      } else if (response.status === 500 && ++failures < 3) await sleep(250);
      else if (!response.ok) throw new Refused(response.status, shown, response.headers.get('location'));
      else if (body === undefined) throw new Unreadable('forum_not_json', { path: shown });
      else return fieldsOf(schema, body);
    }
  }

  /** For what may be gone, or closed to this key. */
  async find<Schema extends z.ZodType>(schema: Schema, path: string): Promise<z.output<Schema> | undefined> {
    try {
      return await this.get(schema, path);
    } catch (error) {
      if (error instanceof Refused && [403, 404, 410].includes(error.status)) return undefined;
      throw error;
    }
  }

  private async waitOut(response: Response, body: unknown, waits: number): Promise<void> {
    const seconds = Limited.safeParse(body).data?.extras.wait_seconds;
    const guess = seconds ? seconds * 1000 : Math.min(waitAfter(response, waits), LONGEST_GUESS_MS);
    const milliseconds = Math.max(
      response.headers.has('retry-after') ? waitAfter(response, waits) : guess,
      1000,
    );
    this.tell({ key: 'forum_waiting', values: { seconds: Math.ceil(milliseconds / 1000) } });
    await sleep(milliseconds + 10);
  }

  /** The answer, or why the forum was not reached. */
  private async send(path: string): Promise<{ response: Response; body: unknown } | string> {
    try {
      const response = await fetch(this.site + path, {
        headers: {
          'api-key': this.key,
          // A header holds bytes, and a username may be in any script.
          'api-username': Buffer.from(this.username).toString('latin1'),
          accept: 'application/json',
          'user-agent': 'Stoa',
        },
        redirect: 'manual',
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      const body: unknown = await response.json().catch(only(SyntaxError));
      return response.status > 500 ? `HTTP ${response.status}` : { response, body };
    } catch (error) {
      return causeOf(error).replaceAll(this.key, '…');
    }
  }
}

/** Discourse's lists do not all say whether more follows, so each is read until a page holds nothing new. */
export async function* pagesOf<Item extends { id: number }>(
  read: (page: number, count: number) => Promise<Item[] | undefined>,
): AsyncGenerator<Item[]> {
  const seen = new Set<number>();
  for (let page = 0; ; page++) {
    const fresh = (await read(page, seen.size))?.filter(({ id }) => !seen.has(id) && seen.add(id)) ?? [];
    if (fresh.length === 0) return;
    yield fresh;
  }
}

export async function allOf<Item extends { id: number }>(
  read: (page: number, count: number) => Promise<Item[] | undefined>,
): Promise<Item[]> {
  const items: Item[] = [];
  for await (const page of pagesOf(read)) items.push(...page);
  return items;
}
