<script lang="ts">
  import type { Snippet } from 'svelte';
  import SpaceMark from '$lib/forum/spaces/SpaceMark.svelte';
  import type { PageSpace } from '$lib/server/spaces';

  let { spaces, facts }: { spaces: PageSpace[]; facts: Snippet<[PageSpace]> } = $props();
</script>

<ul class="card rows">
  {#each spaces as space (space.slug)}
    <li>
      <div class={{ child: space.parent }}>
        <p>
          <SpaceMark {space} />
          <a class="strong" href="/admin/spaces/edit/{encodeURIComponent(space.slug)}">{space.name}</a>
        </p>
        <p class="meta">{@render facts(space)}</p>
      </div>
    </li>
  {/each}
</ul>

<style>
  .child {
    margin-inline-start: var(--space-5);
  }
</style>
