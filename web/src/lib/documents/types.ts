import type { Posted } from '$lib/forms/outcome';

/** What comes back when the editor stays open. */
export interface EditorOutcome {
  kept?: Posted;
  preview?: { html: string; title?: string };
}
