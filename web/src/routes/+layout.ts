import { fetchMessages } from '$lib/i18n/fetch';
import type { LayoutLoad } from './$types';

// An error page in place of a reading page reaches the browser without its words.
export const load: LayoutLoad = async ({ data: { shell, words, onServer } }) => ({
  shell,
  'messages:site': words ?? onServer ?? (await fetchMessages(shell, ['site']))['messages:site'],
});
