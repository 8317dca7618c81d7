import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { isRecord } from '../../../../core/index.js';
import { causeOf } from '../../../../platform/operator-error.js';
import { Unreadable, type Message } from '../records.js';

const Answer = z.object({
  data: z.unknown().optional(),
  message: z.string().optional(),
  errors: z
    .array(
      z.object({ type: z.string().nullish(), message: z.string(), path: z.array(z.unknown()).nullish() }),
    )
    .optional(),
});

type Failure = NonNullable<z.output<typeof Answer>['errors']>[number];

/** A part of an answer that GitHub left empty, with the address of the nearest post or comment around it. */
interface Gap {
  url: string | undefined;
  field: string;
  reason: string;
}

const TIMEOUT_MS = 60_000;
const MOST_FAILURES = 6;
const MOST_WAITS = 8;
const LARGEST_PAGE = 100;

/** GitHub's GraphQL API, asked one query at a time, as its docs on rate limits want. */
export class GitHubClient {
  /** The most items that a query asks for. It shrinks when GitHub gives up on one, and grows back. */
  pageSize = LARGEST_PAGE;
  /** What an older GitHub Enterprise Server does not have yet. */
  readonly unknownFields = new Set<string>();
  private readonly gaps: Gap[] = [];
  private notBefore = 0;

  constructor(
    private readonly endpoint: string,
    private readonly token: string,
    private readonly tell: (message: Message) => void,
  ) {}

  /** `query` is written anew for each try, as a failure may change what it asks for. */
  async ask(query: () => string, variables: object): Promise<unknown> {
    for (let [failures, waits] = [0, 0]; ;) {
      await this.wait();
      const { status, headers, answer } = await this.send(query(), variables);
      const { data, message, errors = [] } = answer;
      const reason = [message, ...new Set(errors.map((error) => error.message))].filter(Boolean).join(' ');
      // A second more, for the two clocks may differ.
      if (headers.get('x-ratelimit-remaining') === '0')
        this.notBefore = Math.max(Number(headers.get('x-ratelimit-reset')) * 1000, Date.now()) + 1000;
      if (status === 200 && data && errors.length === 0) {
        this.pageSize = Math.min(this.pageSize + 5, LARGEST_PAGE);
        return data;
      }
      // GitHub gives the rest of a page when it cannot give one of its items, or a field of one.
      const isPartial =
        Boolean(data) && errors.length > 0 && errors.every(({ path }) => path?.includes('nodes'));

      const unknown = errors.flatMap(
        (error) => /^Field '(\w+)' doesn't exist/.exec(error.message)?.[1] ?? [],
      );
      if (
        status === 429 ||
        headers.has('retry-after') ||
        /rate.?limit|abuse/i.test(reason + errors[0]?.type)
      ) {
        if (++waits > MOST_WAITS) throw new Unreadable('api_failed', { reason });
        const seconds = Number(
          headers.get('retry-after') ?? (this.notBefore > Date.now() ? 0 : 60 * 2 ** (waits - 1)),
        );
        this.notBefore = Math.max(this.notBefore, Date.now() + (Number.isNaN(seconds) ? 60 : seconds) * 1000);
      } else if (unknown.some((name) => !this.unknownFields.has(name))) {
        for (const name of unknown) this.unknownFields.add(name);
      } else if (status === 401) throw new Unreadable('api_bad_token');
      else if (!isPartial && errors.some(({ type }) => type === 'NOT_FOUND'))
        throw new Unreadable('api_not_found', { reason });
      else if (isPassing(status, reason, errors) && ++failures <= MOST_FAILURES) {
        this.pageSize = Math.ceil(this.pageSize / 2);
        await sleep(250 * 2 ** failures);
      } else if (isPartial) {
        this.gaps.push(...errors.map((error) => gapOf(data, error)));
        return data;
      } else throw new Unreadable('api_failed', { reason: reason || `HTTP ${status}` });
    }
  }

  /** Those met since the last call. */
  takeGaps(): Gap[] {
    return this.gaps.splice(0);
  }

  private async wait(): Promise<void> {
    const milliseconds = this.notBefore - Date.now();
    if (milliseconds <= 0) return;
    this.tell({ key: 'api_waiting', values: { seconds: Math.ceil(milliseconds / 1000) } });
    await sleep(milliseconds + 10);
  }

  /** A broken connection has the status 0. */
  private async send(
    query: string,
    variables: object,
  ): Promise<{ status: number; headers: Headers; answer: z.output<typeof Answer> }> {
    try {
      const response = await fetch(this.endpoint, {
        method: 'POST',
        headers: {
          authorization: `Bearer ${this.token}`,
          'content-type': 'application/json',
          'user-agent': 'Stoa',
        },
        body: JSON.stringify({ query, variables }),
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      const answer = Answer.safeParse(await response.json().catch(() => undefined)).data ?? {};
      return { status: response.status, headers: response.headers, answer };
    } catch (error) {
      const message = causeOf(error).replaceAll(this.token, '…');
      return { status: 0, headers: new Headers(), answer: { message } };
    }
  }
}

// A query that takes over ten seconds ends in 502 or 504, or in an error that says so.
const isPassing = (status: number, reason: string, errors: Failure[]): boolean =>
  status === 0 ||
  status >= 500 ||
  (status === 200 &&
    (errors.length === 0 || /time(?:d )?out|in time|went wrong|resource limits/i.test(reason)));

function gapOf(data: unknown, { path, message }: Failure): Gap {
  let url: string | undefined;
  let held = data;
  for (const step of path ?? []) {
    if (isRecord(held) && typeof held.url === 'string') url = held.url;
    held = held instanceof Object ? Reflect.get(held, String(step)) : undefined;
  }
  return { url, field: path?.slice(2).join('.') ?? '', reason: message };
}
