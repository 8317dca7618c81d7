/** From the most open to the most guarded. */
export const CLASSIFICATIONS = ['public', 'internal', 'confidential', 'restricted'] as const;

export type Classification = (typeof CLASSIFICATIONS)[number];

/** Left out, a classification stays as it was, or is internal for a new document. */
export const classificationAfter = (
  stated: Classification | null | undefined,
  current: Classification | null | undefined,
): Classification => stated ?? current ?? 'internal';

export const isLowered = (from: Classification, to: Classification): boolean =>
  CLASSIFICATIONS.indexOf(to) < CLASSIFICATIONS.indexOf(from);

export const moreGuarded = (one: Classification, other: Classification = one): Classification =>
  isLowered(one, other) ? one : other;
