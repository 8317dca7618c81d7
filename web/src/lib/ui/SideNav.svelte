<script lang="ts">
  import type { Snippet } from 'svelte';
  import NavLinks from './NavLinks.svelte';
  import type { NavItem } from './types';

  let { title, items, children }: { title: string; items: NavItem[]; children: Snippet } = $props();
</script>

<div class="with-sidebar">
  <nav class="stack tight" aria-label={title}>
    <p class="eyebrow truncate">{title}</p>
    <div class="nav-list vertical"><NavLinks {items} /></div>
  </nav>
  <div class="stack">{@render children()}</div>
</div>
