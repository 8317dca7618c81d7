<script lang="ts">
  import { page } from '$lib/host';
  import { t } from '$lib/i18n';
  import { withQuery } from '$lib/query';
  import Icon from './Icon.svelte';

  let { next, parameter = 'cursor' }: { next: string | number | null; parameter?: string } = $props();

  const pastFirst = $derived(page.url.searchParams.has(parameter));
</script>

{#if next || pastFirst}
  <div class="cluster">
    {#if pastFirst}
      <a class="button" href={withQuery({ [parameter]: null })}>
        <Icon name="arrow-left" />{t('site:pager.first')}
      </a>
    {/if}
    <span class="grow"></span>
    {#if next}
      <a class="button" rel="next" href={withQuery({ [parameter]: next })}>
        {t('site:pager.next')}<Icon name="arrow-right" />
      </a>
    {/if}
  </div>
{/if}
