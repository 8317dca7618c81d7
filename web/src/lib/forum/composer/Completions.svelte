<!-- Offers members, posts and emoji at the caret, after @, # and :. -->
<script lang="ts">
  import { on } from 'svelte/events';
  import { page } from '$lib/host';
  import { api, type Result } from '$lib/api';
  import { t } from '$lib/i18n';
  import type { Surface } from './surface';

  let { surface, revision }: { surface: Surface; revision: number } = $props();

  // An input method may give the wide signs. A colon after a word is only a colon.
  const BEGUN =
    /(?<![\w@#/&])(?:[@＠][\p{L}\p{N}_-]{0,40}|[#＃][\p{L}\p{N}_-]{1,40})$|(?<![\w:]):[a-z+][\w+-]{1,40}:?$/u;
  const PAUSE_MS = 100;

  const id = $props.id();
  const begun = $derived(revision >= 0 ? BEGUN.exec(surface.beforeCaret().slice(-50))?.[0] : undefined);
  let found = $state.raw<Result<'editor_complete'> & { for: string }>();
  let chosen = $state(0);
  const items = $derived(found && found.for === begun ? found.items : []);

  $effect(() => {
    const asked = begun;
    if (!asked) return;
    const stop = new AbortController();
    const timer = setTimeout(async () => {
      const input = {
        sign: asked.charAt(0).normalize('NFKC'),
        typed: asked.slice(1).replace(/:$/, ''),
        post_id: page.url.pathname.match(/^\/posts\/(\d+)/)?.[1],
      };
      const answer = await api('editor_complete', input, { signal: stop.signal }).catch(() => undefined);
      if (!answer || document.activeElement !== surface.element) return;
      const isDone = asked.startsWith('@') && answer.items.length === 1 && answer.items[0]?.insert === asked;
      found = isDone ? undefined : { ...answer, for: asked };
      chosen = 0;
    }, PAUSE_MS);
    return () => (clearTimeout(timer), stop.abort());
  });

  function take(index: number): void {
    const [item, length] = [items[index], begun?.length ?? 0];
    found = undefined;
    if (item) surface.replaceBeforeCaret(length, `${item.insert} `);
  }

  function steer(event: KeyboardEvent): void {
    // Safari ends a composition before the Enter that confirms it, and marks that key only by its code.
    if (items.length === 0 || event.isComposing || event.keyCode === 229) return;
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (move) chosen = (chosen + move + items.length) % items.length;
    else if (event.key === 'Enter' || event.key === 'Tab') take(chosen);
    else if (event.key === 'Escape') found = undefined;
    else return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  function place(list: HTMLElement): void {
    const { left, bottom } = surface.caret();
    const anchor = list.parentElement?.getBoundingClientRect() ?? new DOMRect();
    list.style.left = `${Math.max(0, Math.min(left - anchor.left, anchor.width - list.offsetWidth))}px`;
    list.style.top = `${bottom - anchor.top + 4}px`;
    list.scrollIntoView({ block: 'nearest' });
  }

  $effect(() => on(surface.element, 'keydown', steer, { capture: true }));
  $effect(() => on(surface.element, 'blur', () => queueMicrotask(() => (found = undefined))));
  $effect(() => {
    const { element } = surface;
    if (items.length === 0) return;
    element.setAttribute('aria-controls', id);
    element.setAttribute('aria-activedescendant', `${id}-${chosen}`);
    return () => ['aria-controls', 'aria-activedescendant'].forEach((name) => element.removeAttribute(name));
  });
</script>

<div class="anchor">
  {#if items.length > 0}
    <div {id} class="list" role="listbox" aria-label={t('composer:completions')} {@attach place}>
      {#each items as { insert, label }, index (insert + label)}
        <div
          id="{id}-{index}"
          class="truncate"
          role="option"
          tabindex="-1"
          aria-selected={index === chosen}
          onmousedown={(event) => (event.preventDefault(), take(index))}
        >
          {insert} <span class="muted">{label}</span>
        </div>
      {/each}
    </div>
  {/if}
</div>

<style>
  /* It takes no room, and no gap. */
  .anchor {
    position: relative;
    margin-top: calc(-1 * var(--space-2));
  }
  .list {
    position: absolute;
    z-index: 5;
    min-width: 12rem;
    max-width: min(24rem, 100%);
    padding: var(--space-1);
    border: var(--border);
    border-radius: var(--radius);
    background: var(--surface);
    box-shadow: var(--shadow-raised);
  }
  [role='option'] {
    padding: 0.375rem var(--space-2);
    border-radius: var(--radius);
    cursor: pointer;
  }
  [role='option']:is(:hover, [aria-selected='true']) {
    background: var(--sunken);
  }
</style>
