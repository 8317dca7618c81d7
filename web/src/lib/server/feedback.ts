import type { RequestEvent } from '@sveltejs/kit';
import { submit } from './page';

/** The action behind `Feedback`, for a browser without a script. */
export const giveFeedback = (event: RequestEvent): ReturnType<typeof submit<{ notice: string }>> =>
  submit(event, async ({ call, form }) => {
    await call('answer_feedback', { verdict: form.choice('verdict'), ...form.pick('slug', 'post_id') });
    return { notice: `answers:thanks.${form.text('verdict')}` };
  });
