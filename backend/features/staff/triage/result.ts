import { z } from 'zod';
import { OperationError, type Context } from '../../../core/index.js';
import { only } from '../../../platform/operator-error.js';

export const TriageResult = z.object({
  post_id: z.int(),
  outcome: z.enum(['applied', 'suggested', 'unchanged', 'failed']),
  error: z
    .object({ code: z.string(), message: z.string(), details: z.looseObject({}).optional() })
    .optional(),
});
type Result = Omit<z.infer<typeof TriageResult>, 'post_id'>;
export type Outcome = Exclude<Result['outcome'], 'failed'>;

/** A refusal becomes a result, so that one post's failure stops no other. */
export const resultOf = ({ locale }: Context, work: Promise<Outcome>): Promise<Result> =>
  work.then(
    (outcome) => ({ outcome }),
    only(OperationError, (error): Result => ({ outcome: 'failed', error: error.toBody(locale) })),
  );
