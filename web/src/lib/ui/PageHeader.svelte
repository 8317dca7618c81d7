<script lang="ts">
  import type { Snippet } from 'svelte';
  import { t } from '$lib/i18n';
  import type { Link } from './types';

  interface Props {
    title: string;
    description?: string;
    crumbs?: Link[];
    actions?: Snippet;
  }

  let { title, description, crumbs, actions }: Props = $props();
</script>

<div class="page-header spread">
  <div>
    {#if crumbs?.length}
      <nav class="meta breadcrumbs" aria-label={t('site:breadcrumbs')}>
        {#each crumbs as { href, label } (href)}<a class="plain truncate" {href}>{label}</a>{/each}
      </nav>
    {/if}
    <h1>{title}</h1>
    {#if description}<p class="muted">{description}</p>{/if}
  </div>
  {#if actions}<div class="cluster">{@render actions()}</div>{/if}
</div>
