<!-- Keeps what is changed in a Form in this browser, until the write is confirmed. -->
<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import { t } from '$lib/i18n';
  import { shell } from '$lib/shell/data';
  import { DraftStore, type Draft } from './draft-store';
  import { keyOf, type Control } from './entry.svelte';

  interface Props {
    name: string;
    controls: Control[];
    /** Hidden fields that are kept with the text. */
    carried: Draft['carried'];
    /** What the controls hold has been written, and is about to leave them. */
    paused: boolean;
    onrestore: (carried?: Draft['carried']) => void;
  }

  let { name, controls, carried, paused, onrestore }: Props = $props();

  let store = $state<DraftStore>();
  let restored = $state(false);
  let discarded = $state.raw<Draft>();

  const typed = $derived(controls.some(({ entry, sort }) => sort !== 'hidden' && entry.typed));
  const changes = $derived(
    Object.fromEntries(
      controls.flatMap((control) => (control.entry.change ? [[keyOf(control), control.entry.change]] : [])),
    ),
  );
  // Only the user's own changes are written: showing a draft is none.
  let shown = '';

  function show(draft: Draft | undefined): void {
    for (const control of controls) {
      const change = draft?.changes[keyOf(control)];
      control.entry.revert();
      if (change) control.entry.restore(change);
    }
    onrestore(draft?.carried);
    restored = typed;
    shown = JSON.stringify(changes);
  }

  /** Tells whether a draft is now stored. */
  export function save(): boolean {
    shown = JSON.stringify(changes);
    restored &&= typed;
    if (typed) discarded = undefined;
    else store?.remove();
    return typed && store !== undefined && store.save({ changes, carried });
  }

  export function discard(): void {
    if (!typed) return;
    discarded = { changes, carried };
    store?.discard(discarded);
    show(undefined);
  }

  function undo(): void {
    show(discarded);
    save();
  }

  export function end(): void {
    store?.end();
    restored = false;
  }

  function hear(event: StorageEvent): void {
    const heard = store?.hear(event);
    if (heard === 'keep') save();
    else if (heard) show(heard.show);
  }

  onMount(() => {
    const { viewer } = shell();
    if (!viewer || !controls.some(({ sort }) => sort === 'long')) return;
    store = new DraftStore(viewer.id, name);
    if (typed) return;
    discarded = store.discarded();
    const draft = store.open();
    if (draft) show(draft);
    if (draft && !typed) store.remove();
  });
  $effect(() => {
    if (store && !paused && JSON.stringify(changes) !== shown) untrack(save);
  });
</script>

<svelte:window onstorage={hear} />

{#if restored || discarded}
  <p class="meta">
    {t(restored ? 'site:draft.restored' : 'site:draft.discarded')}
    <button type="button" class="button small quiet" onclick={restored ? discard : undo}>
      {t(restored ? 'site:draft.discard' : 'site:draft.undo')}
    </button>
  </p>
{/if}

<style>
  /* It is set up after the fields that it fills, and read before them. */
  p {
    order: -1;
  }
</style>
