<script lang="ts">
  import type { Snippet } from 'svelte';
  import Meta from './Meta.svelte';
  import PageHeader from './PageHeader.svelte';
  import type { Link, PageMeta } from './types';

  interface Props extends PageMeta {
    width?: 'narrow' | 'text' | 'full';
    crumbs?: Link[];
    actions?: Snippet;
    children?: Snippet;
  }

  let { width = 'full', crumbs, actions, children, ...meta }: Props = $props();
</script>

<Meta {...meta} />
<div class="page stack {width}">
  <PageHeader title={meta.title} description={meta.description} {crumbs} {actions} />
  {@render children?.()}
</div>
