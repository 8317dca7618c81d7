/** The components that come to life on a reading page. Each is fetched only by a page that shows it. */
export const ISLANDS = {
  BulkChange: () => import('$lib/forum/board/BulkChange.svelte'),
  CommentForm: () => import('$lib/forum/thread/CommentForm.svelte'),
  Confirm: () => import('$lib/forms/Confirm.svelte'),
  Feedback: () => import('$lib/search/Feedback.svelte'),
  NoteForm: () => import('$lib/forum/thread/NoteForm.svelte'),
  Outcome: () => import('$lib/shell/Outcome.svelte'),
  Poll: () => import('$lib/forum/polls/Poll.svelte'),
  TriageForm: () => import('$lib/forum/thread/TriageForm.svelte'),
};

export type IslandName = keyof typeof ISLANDS;
export type IslandOf<Name extends IslandName> = Awaited<ReturnType<(typeof ISLANDS)[Name]>>['default'];
