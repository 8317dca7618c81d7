<!-- The space of a post or a milestone, unless that goes without saying. -->
<script lang="ts">
  import { page } from '$lib/host';
  import SpaceMark from './SpaceMark.svelte';
  import { hasSpaces, spaceIn, spaceLink, spaceNamed } from './spaces';

  let { slug }: { slug: string | null } = $props();

  const space = $derived(hasSpaces() && spaceIn(page.url) !== slug ? spaceNamed(slug) : undefined);
</script>

{#if space}<a class="plain" href={spaceLink(space.slug)}><SpaceMark {space} />{space.name}</a>{/if}

<style>
  a {
    display: inline-flex;
    align-items: center;
    gap: 2px;
    min-height: 1.5rem;
  }
</style>
