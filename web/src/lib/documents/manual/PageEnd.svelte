<script lang="ts">
  import { t } from '$lib/i18n';
  import Island from '$lib/islands/Island.svelte';
  import Feedback from '$lib/search/Feedback.svelte';
  import { isAdmin, shell } from '$lib/shell/data';
  import Icon from '$lib/ui/Icon.svelte';
  import Time from '$lib/ui/Time.svelte';
  import { markdownLink, pageLink, taskLink } from './addresses';
  import type { PageView } from './types';

  let { view }: { view: PageView } = $props();

  const { slug, locale } = $derived(view);
  const neighbours = $derived([
    { rel: 'prev', label: t('docs:previous'), page: view.previous },
    { rel: 'next', label: t('docs:next'), page: view.next },
  ]);
</script>

<div class="end">
  <Island
    name="Feedback"
    of={Feedback}
    props={{
      about: { slug },
      question: t('answers:did_it_help'),
      verdicts: ['helped', 'unhelpful'],
      action: pageLink(slug),
    }}
  />
</div>

<div class="spread">
  <div class="cluster">
    {#if view.generated}
      <span class="muted small">{t('docs:generated')}</span>
    {:else if isAdmin()}
      <a class="button small" href={taskLink('edit', slug, locale)}><Icon name="edit" />{t('site:edit')}</a>
      <a class="button small" href={taskLink('history', slug, locale)}>
        <Icon name="history" />{t('docs:history')}
      </a>
    {:else}
      <a class="button small" href={taskLink('suggest', slug, locale)} rel="nofollow">
        <Icon name="edit" />{t('docs:suggest')}
      </a>
    {/if}
    <a class="button small quiet" href={markdownLink(slug, locale)}>
      <Icon name="file" />Markdown
    </a>
  </div>
  <span class="muted small">{t('docs:updated')} <Time value={view.updated_at} format="date" /></span>
</div>

<nav aria-label={t('docs:neighbours')}>
  {#each neighbours as { rel, label, page } (rel)}
    {#if page}
      <a class="card plain" href={pageLink(page.slug)} {rel}>
        <span class="muted small">{label}</span>
        <span class="strong" lang={page.locale}>{page.title}</span>
      </a>
    {/if}
  {/each}
</nav>

{#if shell().site.publicMcp}
  <p class="muted small">{t('docs:for_agents')} <code>{shell().origin}/mcp/public</code></p>
{/if}

<style>
  .end {
    margin-top: var(--space-5);
    padding-top: var(--space-4);
    border-top: var(--border);
  }
  nav {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: var(--space-3);
  }
  nav a {
    display: flex;
    flex-direction: column;
    padding: var(--space-3) var(--space-4);
    text-decoration: none;
  }
  nav a:hover {
    border-color: var(--line-strong);
  }
  [rel='next'] {
    grid-column: 2;
    text-align: end;
  }
</style>
