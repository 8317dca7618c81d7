// Grammars and TeX are large, and can stall on odd input. So code is coloured and formulas are set in a thread.
import { Thread } from '../thread.js';
import { markLines } from './tree/code.js';
import type { Typesetting } from './tree/draft.js';
import type { Sample, Typeset } from './typeset-worker.js';

const CODE_CHARACTERS_PER_TEXT = 30_000;
const TEX_CHARACTERS_PER_TEXT = 15_000;
// What a sample costs, however short it is.
const CHARACTERS_PER_SAMPLE = 10;
const STUCK_AFTER_MS = 15_000;

const typesetter = new Thread<Sample[], string>('platform/markdown/typeset-worker', STUCK_AFTER_MS, {
  resourceLimits: { maxYoungGenerationSizeMb: 4, maxOldGenerationSizeMb: 96 },
});

/** Fills each holder. What is past the limits, or cannot be set, stays plain. */
export async function typeset(wanted: Typesetting[]): Promise<void> {
  const room = { code: CODE_CHARACTERS_PER_TEXT, tex: TEX_CHARACTERS_PER_TEXT };
  const jobs = wanted.filter(({ sample }) => {
    const [kind, { length }] =
      'tex' in sample ? (['tex', sample.tex] as const) : (['code', sample.code] as const);
    if (length + CHARACTERS_PER_SAMPLE > room[kind]) return false;
    room[kind] -= length + CHARACTERS_PER_SAMPLE;
    return true;
  });
  const answer = await typesetter.ask(jobs.map(({ sample }) => sample));
  const results = JSON.parse(answer ?? '[]') as Typeset[];
  jobs.forEach(({ holder, marks }, index) => {
    const lines = results[index];
    if (lines) holder.children = markLines(lines, marks);
  });
}
