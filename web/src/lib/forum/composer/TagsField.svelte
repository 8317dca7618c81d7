<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import { api } from '$lib/api';
  import { Entry } from '$lib/forms/entry.svelte';
  import Field from '$lib/forms/Field.svelte';
  import { t } from '$lib/i18n';
  import { isStaff } from '$lib/shell/data';

  let { stored = [], asked }: { stored?: string[]; asked?: string } = $props();

  const field = new Entry(
    () => stored.join(', '),
    untrack(() => asked),
  );

  const MOST_SUGGESTED = 12;

  let known = $state<{ name: string; description: string }[]>([]);
  const entries = $derived(field.value.split(/[,，、]/).map((entry) => entry.trim().toLowerCase()));
  // What stands after the last comma is still being typed, unless it is a tag already.
  const typing = $derived(known.some(({ name }) => name === entries.at(-1)) ? '' : (entries.at(-1) ?? ''));
  const suggested = $derived(known.filter(({ name }) => name.includes(typing) && !entries.includes(name)));

  const staff = isStaff();

  function add(name: string): void {
    field.value = `${[...entries.filter((entry) => entry && entry !== typing), name].join(', ')}, `;
    document.getElementById('post-tags')?.focus();
  }

  onMount(async () => {
    const tags = await api('tag_list', { recent: true }).catch(() => undefined);
    known = tags?.items.filter(({ reserved }) => staff || !reserved) ?? [];
  });
</script>

<div class="stack tight">
  <Field
    id="post-tags"
    name="tags"
    label={t('composer:tags')}
    hint={t('composer:tags_hint')}
    autocomplete="off"
    entry={field}
  />
  {#if suggested.length > 0}
    <div class="cluster">
      {#each suggested.slice(0, MOST_SUGGESTED) as { name, description } (name)}
        <button type="button" class="tag" title={description} onclick={() => add(name)}>+ {name}</button>
      {/each}
    </div>
  {/if}
</div>
