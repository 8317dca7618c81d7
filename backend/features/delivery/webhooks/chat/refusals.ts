import { z } from 'zod';
import type { Format, Refusal } from '../format.js';

/** For a service that answers with its status. What it calls our fault, it will call so again. */
export async function byStatus(response: Response): Promise<Refusal | undefined> {
  const { ok, status, headers } = response;
  if (ok) return undefined;
  const passing = status === 408 || status === 429 || status >= 500;
  return {
    reason: await response.text(),
    waitSeconds: passing ? Number(headers.get('retry-after')) || 0 : null,
  };
}

// Some codes mean several things, as Feishu's 9499 does, and the services do not list them all.
const SLOW_DOWN = /too (many (request|message)|fast|frequent)|freq\w* (out of )?limit|rate.limit/i;
const SLOW_DOWN_SECONDS = 60;

const Answer = z.record(z.string(), z.unknown()).catch({});

/** For a service that refuses with status 200 and a code. `waits` has the codes that pass, with their seconds. */
export const byCode =
  (codeField: string, wordsField: string, waits: Record<string, number>): Format['refusalIn'] =>
  async (response) => {
    const answer = Answer.parse(
      await response
        .clone()
        .json()
        .catch(() => undefined),
    );
    if (!(codeField in answer))
      return (await byStatus(response)) ?? { reason: await response.text(), waitSeconds: 0 };
    const code = String(answer[codeField]);
    if (code === '0') return undefined;
    const reason = `${code} ${String(answer[wordsField])}`;
    const otherwise = SLOW_DOWN.test(reason) ? SLOW_DOWN_SECONDS : null;
    return { reason, waitSeconds: waits[code] ?? (await byStatus(response))?.waitSeconds ?? otherwise };
  };
