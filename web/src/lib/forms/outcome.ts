import { getContext, setContext } from 'svelte';
import { page } from '$lib/host';

/** What `submit` adds to the result of every form action. */
export interface Outcome {
  /** The Form that was posted. An ActionButton has none. */
  formId?: string;
  /** An action gives a message's key, and the page gets its words. */
  notice?: string;
  failure?: Failure;
  /** The form stays open with what was typed, as after a preview. */
  kept?: Posted;
}

export type Posted = Record<string, string[]>;

/** A field that somebody else changed in the same place. */
export interface Conflict {
  /** What is stored now. */
  was: string;
  /** The user's own, with those of the other's changes that fit. */
  value: string;
  clashes: { mine: string; theirs: string }[];
}

export interface Failure {
  code: string;
  message: string;
  /** The session has ended. */
  signedOut?: boolean;
  /** What is wrong with each field, by its name. */
  fields: Record<string, string>;
  /** What was typed, passwords aside. */
  values: Posted;
  conflicts?: Record<string, Conflict>;
  /** Where it would show something to more people: what a consent to that sends as `_publish`. */
  choicesKey?: string;
}

export const unavailable = (message: string): Failure => ({
  code: 'UNAVAILABLE',
  message,
  fields: {},
  values: {},
});

const FORM_ID = Symbol('form');
const FORM_IDS = Symbol('forms');

export const lastOutcome = (): Outcome => page.form ?? {};

export function failureOf(formId: string | undefined): Failure | undefined {
  const outcome = lastOutcome();
  return formId && outcome.formId === formId ? outcome.failure : undefined;
}

/** For the layout: the ids of the Forms that have been set up inside it. */
export const collectFormIds = (): Set<string> => setContext(FORM_IDS, new Set());

export function provideFormId(formId: () => string): void {
  setContext(FORM_ID, formId);
  getContext<Set<string> | undefined>(FORM_IDS)?.add(formId());
}

/** Call it while a control is set up; the function then tells how the Form around it failed, if it did. */
export function enclosingFailure(): () => Failure | undefined {
  const formId = getContext<(() => string) | undefined>(FORM_ID);
  return () => failureOf(formId?.());
}

/** What this Form sent, if it has come back. */
export function postOf(formId: string | undefined): Posted | undefined {
  const outcome = lastOutcome();
  const posted = outcome.failure?.values ?? outcome.kept;
  return outcome.formId === formId && posted?._form ? posted : undefined;
}

export function enclosingPost(): () => Posted | undefined {
  const formId = getContext<(() => string) | undefined>(FORM_ID);
  return () => postOf(formId?.());
}
