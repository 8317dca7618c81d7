<script lang="ts">
  import NavLinks from './NavLinks.svelte';
  import type { NavItem } from './types';

  let { label, items }: { label: string; items: NavItem[] } = $props();
</script>

<nav class="tabs" aria-label={label}><NavLinks {items} /></nav>
