<script lang="ts">
  import { t } from '$lib/i18n';
  import PlanTabs from '$lib/forum/milestones/PlanTabs.svelte';
  import KindLabel from '$lib/forum/posts/KindLabel.svelte';
  import { statuses } from '$lib/forum/posts/labels';
  import Support from '$lib/forum/posts/Support.svelte';
  import Tag from '$lib/forum/posts/Tag.svelte';
  import { withQuery } from '$lib/query';
  import Icon from '$lib/ui/Icon.svelte';
  import NavLinks from '$lib/ui/NavLinks.svelte';
  import Page from '$lib/ui/Page.svelte';
  import SpaceLabel from '$lib/forum/spaces/SpaceLabel.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();

  const views = $derived([
    { href: withQuery({ kind: null }), label: t('board:roadmap.everything') },
    ...['feature', 'bug'].map((kind) => ({ href: withQuery({ kind }), label: t(`board:kind.${kind}`) })),
  ]);
</script>

<Page title={t('site:nav.roadmap')} description={t('board:roadmap.lead')}>
  {#snippet actions()}
    <nav class="nav-list" aria-label={t('board:views')}><NavLinks items={views} /></nav>
  {/snippet}
  <PlanTabs />
  <div class="grid">
    {#each data.columns as { status, items, has_more } (status)}
      <section class="stack tight">
        <h2 class={statuses[status].tone}>
          <Icon name={statuses[status].icon} />
          {t(`site:status.${status}`)}
        </h2>
        {#each items as post (post.id)}
          <article class="card">
            <Support {post} />
            <div class="grow">
              <h3><a class="plain" href="/posts/{post.id}">{post.title}</a></h3>
              <p class="meta">
                <SpaceLabel slug={post.space} />
                <KindLabel kind={post.kind} />
                {#if post.hidden}<span class="badge red">{t('site:hidden')}</span>{/if}
                {#if post.confidential}<span class="badge amber">{t('site:confidential')}</span>{/if}
                {#if post.milestone}<span>
                    <Icon name="flag" /><span class="visually-hidden">{t('board:milestone')}</span>
                    {post.milestone}
                  </span>{/if}
                {#each post.tags as tag (tag)}<Tag name={tag} />{/each}
              </p>
            </div>
          </article>
        {:else}
          <p class="none muted">{t('board:roadmap.none')}</p>
        {/each}
        {#if has_more}
          <a
            class="button quiet wide"
            href={withQuery({ status, sort: status !== 'resolved' && 'top' }, '/')}
          >
            {t('board:roadmap.more')}
          </a>
        {/if}
      </section>
    {/each}
  </div>
</Page>

<style>
  section {
    padding: var(--space-2);
    border-radius: calc(var(--radius-lg) + var(--space-1));
    background: var(--sunken);
  }
  h2 {
    padding: var(--space-2);
    font-size: var(--text-md);
  }
  article {
    display: flex;
    gap: var(--space-3);
    padding: var(--space-3);
  }
  h3 {
    margin-bottom: var(--space-1);
    font-size: var(--text-md);
    font-weight: 500;
    line-height: 1.4;
  }
  .none {
    padding: var(--space-5);
    text-align: center;
  }
</style>
