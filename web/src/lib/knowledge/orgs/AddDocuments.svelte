<script lang="ts">
  import { api } from '$lib/api';
  import { Entry } from '$lib/forms/entry.svelte';
  import Field from '$lib/forms/Field.svelte';
  import Form from '$lib/forms/Form.svelte';
  import { t } from '$lib/i18n';
  import Icon from '$lib/ui/Icon.svelte';
  import { parentOf } from './addresses';
  import type { Branch } from './types';

  let { org, top }: { org: string; top: Branch[] } = $props();

  const typed = new Entry();
  let unfolded = $state.raw<Branch[]>();
  const folder = $derived(parentOf(typed.value));

  // The suggestions follow the path into its folder. Without them the field still works.
  $effect(() => {
    if (!folder) return;
    const asking = new AbortController();
    api('document_tree', { org, path: folder }, { signal: asking.signal }).then(
      ({ entries }) => (unfolded = entries),
      () => undefined,
    );
    return () => asking.abort();
  });
</script>

<Form action="?/add" reset>
  <Field
    name="path"
    label={t('orgs-collections:add_label')}
    hint={t('orgs-collections:add_hint')}
    list="paths"
    autocomplete="off"
    required
    entry={typed}
  />
  <datalist id="paths">
    <option value="/">{t('orgs-collections:everything')}</option>
    {#each unfolded ?? top as { path, kind, title } (kind + path)}
      <option value={kind === 'folder' ? `${path}/` : path}>{title}</option>
    {/each}
  </datalist>
  <button class="button primary"><Icon name="plus" />{t('orgs-collections:add')}</button>
</Form>
