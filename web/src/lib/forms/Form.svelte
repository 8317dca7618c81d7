<script lang="ts">
  import { tick, untrack, type Snippet } from 'svelte';
  import type { HTMLFormAttributes } from 'svelte/elements';
  import { on } from 'svelte/events';
  import { host } from '$lib/host';
  import { signInLink, withQuery } from '$lib/query';
  import Notice from '$lib/ui/Notice.svelte';
  import Draft from './Draft.svelte';
  import { submitInPlace, submitOnce } from './enhance';
  import { collectControls, type Entry } from './entry.svelte';
  import { failureOf, postOf, provideFormId, type Outcome } from './outcome';
  import SignInAside from './SignInAside.svelte';

  interface Props extends Omit<HTMLFormAttributes, 'children'> {
    /** Tells apart several forms with one action, such as one for each row. */
    key?: string | number;
    /** Names the form in place of its action and key, where the action's address changes. */
    formId?: string;
    /** Hidden fields. */
    values?: Record<string, string | number | boolean | null | undefined>;
    /** The label of the button. Leave it out to place your own. */
    submit?: string;
    /** Post with a full page load, as a download needs. */
    native?: boolean;
    /** Empty the form once it has been sent. */
    reset?: boolean;
    onsuccess?: () => void;
    /** Names the draft, in place of the page's address and the form's id. */
    draft?: string;
    /** A draft has filled the controls, or left them. */
    onrestore?: () => void;
    children?: Snippet;
  }

  let {
    key,
    formId: givenId,
    values = {},
    submit,
    native,
    reset,
    onsuccess,
    draft: givenDraft,
    onrestore,
    children,
    ...attributes
  }: Props = $props();

  const formId = $derived(givenId ?? `${attributes.action ?? ''}#${key ?? ''}`);
  provideFormId(() => formId);
  const failure = $derived(failureOf(formId));

  const controls = collectControls();
  const draftName = $derived(givenDraft ?? `${withQuery({ lang: null })} ${formId}`);
  let draft = $state<Draft>();

  /** These belong to the text and not to the page: what it translates, and which sending of it this is. */
  function carriedIn(read: (name: string) => unknown): Record<string, string> {
    const entries = ['source_version', 'attempt'].map((name) => [name, String(read(name) ?? '')] as const);
    return Object.fromEntries(entries.filter(([name, value]) => name in values && value));
  }
  let carried = $state(untrack(() => carriedIn((name) => postOf(formId)?.[name]?.[0])));
  const hidden = $derived({ ...values, ...carried });

  function restore(kept?: Record<string, string>): void {
    carried = carriedIn((name) => kept?.[name]);
    onrestore?.();
  }

  export const discardDraft = (): void => draft?.discard();

  let sent = new Map<Entry, string>();
  let written = $state(false);

  /** An answer that neither leaves the page nor has a notice may be a preview, so the changes stay. */
  function accepted(outcome: Outcome | 'left'): void {
    written = reset || outcome === 'left' || outcome.notice !== undefined;
    if (written) {
      carried = {};
      draft?.end();
    }
    onsuccess?.();
  }

  async function shown(form: HTMLFormElement): Promise<void> {
    if (!written) return;
    if (reset) form.reset();
    await tick();
    for (const { entry } of controls.all) entry.settle(reset ? undefined : sent.get(entry));
    written = false;
  }

  async function refused(): Promise<void> {
    // Its writer now sees the other side, and may choose to replace it.
    for (const { name, entry } of controls.all) {
      const conflict = failure?.conflicts?.[name];
      if (conflict && sent.get(entry) === entry.value)
        entry.change = { ...entry.change, was: conflict.was, value: conflict.value };
    }
    if (failure?.signedOut && draft?.save())
      await host.go(new URL(`${signInLink()}&draft=kept`, location.href));
  }

  const enhanced = (form: HTMLFormElement): (() => void) =>
    on(form, 'submit', (event) =>
      submitInPlace(event, {
        sending: () => (sent = new Map(controls.all.map(({ entry }) => [entry, entry.value]))),
        accepted,
        shown: () => shown(form),
        refused,
      }),
    );
</script>

<form method="POST" class="stack" {...attributes} {@attach native ? submitOnce : enhanced}>
  <input type="hidden" name="_form" value={formId} />
  {#each Object.entries(hidden) as [name, value] (name)}
    <input type="hidden" {name} value={String(value ?? '')} />
  {/each}
  {#if failure}
    <div class="form-error">
      <Notice kind="error">
        {failure.message}
        {#if failure.signedOut}<SignInAside />{/if}
      </Notice>
    </div>
  {/if}
  {#key draftName}
    {@render children?.()}
    {#if !native}
      <Draft
        bind:this={draft}
        name={draftName}
        controls={controls.all}
        carried={carriedIn((name) => hidden[name])}
        paused={written}
        onrestore={restore}
      />
    {/if}
  {/key}
  {#if submit}<button class="button primary">{submit}</button>{/if}
</form>
