<script lang="ts">
  import { page } from '$app/state';
  import { pageLink, taskLink } from '$lib/documents/manual/addresses';
  import ActionButton from '$lib/forms/ActionButton.svelte';
  import { t } from '$lib/i18n';
  import { here } from '$lib/query';
  import { parametersOf, searchAddress } from '$lib/search/address';
  import { isAdmin } from '$lib/shell/data';
  import Empty from '$lib/ui/Empty.svelte';
  import Pager from '$lib/ui/Pager.svelte';
  import Time from '$lib/ui/Time.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();

  const COUNTS = ['unanswered', 'posted', 'unhelpful', 'helped'] as const;
  const otherSort = $derived(page.url.searchParams.get('sort') === 'recent' ? 'frequent' : 'recent');
</script>

<div class="gaps stack">
  <p class="muted">{t('gaps:lead')}</p>
  {#if data.gaps.items.length === 0}
    <Empty title={t('gaps:none')} icon="search" />
  {:else}
    <p><a href="/triage/gaps?sort={otherSort}">{t(`gaps:sort.${otherSort}`)}</a></p>
    <ul class="card rows" data-sveltekit-preload-data="off">
      {#each data.gaps.items as gap (gap.id)}
        <li class="spread">
          <div class="grow stack tight">
            <a class="plain strong" href={gap.slug ? pageLink(gap.slug) : searchAddress(gap.query, {})}>
              {gap.query}
            </a>
            {#each gap.wordings as wording (wording)}<span class="muted small">{wording}</span>{/each}
            <p class="meta">
              {#each COUNTS.filter((name) => gap[name] > 0) as name (name)}
                <span>{t(`gaps:${name}`, { number: gap[name] })}</span>
              {/each}
              {#each gap.post_ids as id (id)}<a href="/posts/{id}">#{id}</a>{/each}
              <Time value={gap.last_at} />
            </p>
          </div>
          <div class="cluster">
            {#if gap.slug}
              <a
                class="button small"
                href={taskLink(isAdmin() ? 'edit' : 'suggest', gap.slug, data.shell.locale)}
              >
                {t('gaps:improve')}
              </a>
            {:else if isAdmin()}
              <a class="button small" href="/manual/new?{parametersOf({ title: gap.query })}">
                {t('gaps:write')}
              </a>
            {:else}
              <a class="button small" href="/new?{parametersOf({ kind: 'discussion', title: gap.query })}">
                {t('gaps:write_post')}
              </a>
            {/if}
            <ActionButton action={here()} values={{ miss_id: gap.id }} class="button quiet small">
              {t('gaps:dismiss')}
            </ActionButton>
          </div>
        </li>
      {/each}
    </ul>
  {/if}
  <Pager next={data.gaps.next_cursor} />
</div>

<style>
  .gaps {
    max-width: 56rem;
  }
  .grow {
    flex-basis: 16rem;
    overflow-wrap: anywhere;
  }
</style>
