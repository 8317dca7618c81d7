import type { Result } from '$lib/api';

export type Current = NonNullable<Result<'triage_view'>['current']> & { thread: Result<'thread_view'> };
export type Suggestion = Result<'triage_suggestion_list'>['items'][number];
