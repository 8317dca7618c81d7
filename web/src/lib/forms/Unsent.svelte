<!-- What was typed into a form that is no longer on show, to copy or to send again. It needs no script. -->
<script lang="ts">
  import { page } from '$lib/host';
  import { t } from '$lib/i18n';
  import { shell } from '$lib/shell/data';
  import Field from './Field.svelte';
  import type { Failure } from './outcome';
  import SignInAside from './SignInAside.svelte';

  let { values }: Pick<Failure, 'values'> = $props();
</script>

<form method="POST" action={page.url.pathname + page.url.search} class="card stack">
  {#each Object.entries(values) as [name, sent] (name)}
    {#each sent as value, index (index)}
      {#if value && values._long?.includes(name)}
        <Field {name} {value} label={t('site:unsent.text')} rows={8} autofocus />
      {:else if name !== '_long'}
        <input type="hidden" {name} {value} />
      {/if}
    {/each}
  {/each}
  <div class="cluster">
    <button class="button primary">{t('site:unsent.again')}</button>
    {#if !shell().viewer && page.status === 401}<SignInAside />{/if}
  </div>
</form>
