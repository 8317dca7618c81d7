// Each model has its own idea of how near unrelated texts are. Centring its vectors puts them all on one scale.
import { ideographicShareOf } from '../text/words.js';
import { ORDINARY_TITLES } from './ordinary.js';
import type { Prefixes, Role } from './reader.js';

export type Centres = [en: number[], zh: number[]];

/** What the stored vectors of a site have in common. */
export interface Space {
  /** New for each model, so that vectors of two are never compared. */
  id: string;
  model: string;
  url: string;
  /** The model's vector for the first ordinary title, by which it is known again. */
  fingerprint: number[];
  /** The mean vector of ordinary English titles, and of Chinese ones. */
  centres: Centres;
  /** Only for a model that has prefixes: these, and the centres of the same titles as searches. */
  prefixed?: { prefixes: Prefixes; queryCentres: Centres };
}

export const SAMPLES = [ORDINARY_TITLES.map(([en]) => en), ORDINARY_TITLES.map(([, zh]) => zh)] as const;
export const FIRST_SAMPLE = SAMPLES[0].slice(0, 1);

const dot = (a: number[], b: number[]): number => a.reduce((sum, value, at) => sum + value * (b[at] ?? 0), 0);

function unit(vector: number[]): number[] {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  return vector.map((value) => value / length);
}

export function centreOf(vectors: number[][]): number[] {
  const units = vectors.map(unit);
  return (units[0] ?? []).map(
    (_, at) => units.reduce((sum, vector) => sum + (vector[at] ?? 0), 0) / units.length,
  );
}

export const isOf = ({ fingerprint }: Space, vector: number[]): boolean =>
  vector.length === fingerprint.length &&
  (dot(unit(vector), unit(fingerprint)) > 0.97 || vector.join() === fingerprint.join());

export function checkSize(size: number, vector: number[]): void {
  if (vector.length !== size) {
    throw new Error(
      `The model gave a vector of ${vector.length} numbers, not ${size}. If it is a new model, run stoa reindex.`,
    );
  }
}

/** The vector as pgvector reads it, or undefined if the model found nothing particular in the text. */
export function placeIn(space: Space, text: string, vector: number[], role: Role): string | undefined {
  const [en, zh] = (role === 'query' && space.prefixed?.queryCentres) || space.centres;
  checkSize(en.length, vector);
  const share = ideographicShareOf(text);
  const centred = unit(vector).map(
    (value, at) => value - (1 - share) * (en[at] ?? 0) - share * (zh[at] ?? 0),
  );
  if (dot(vector, vector) === 0 || dot(centred, centred) < 1e-4) return undefined;
  return `[${unit(centred)
    .map((value) => value.toFixed(4))
    .join()}]`;
}
