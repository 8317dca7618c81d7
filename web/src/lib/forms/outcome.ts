import { getContext, setContext } from 'svelte';
import { page } from '$app/state';

/** What `submit` adds to the result of every form action. */
export interface Outcome {
  /** The Form that was posted. An ActionButton has none. */
  formId?: string;
  notice?: string;
  failure?: Failure;
}

export interface Failure {
  code: string;
  message: string;
  /** What is wrong with each field, by its name. */
  fields: Record<string, string>;
  /** What was typed, passwords aside. */
  values: Record<string, string[]>;
}

const FORM_ID = Symbol('form');

export const lastOutcome = (): Outcome => page.form ?? {};

export function failureOf(formId: string | undefined): Failure | undefined {
  const outcome = lastOutcome();
  return formId && outcome.formId === formId ? outcome.failure : undefined;
}

export const provideFormId = (formId: () => string): unknown => setContext(FORM_ID, formId);

/** Call it while a control is set up; the function then tells how the Form around it failed, if it did. */
export function enclosingFailure(): () => Failure | undefined {
  const formId = getContext<(() => string) | undefined>(FORM_ID);
  return () => failureOf(formId?.());
}
