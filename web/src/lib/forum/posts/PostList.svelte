<script lang="ts">
  import type { BoardRow } from '$backend/features/forum/board/index';
  import { t } from '$lib/i18n';
  import Kept from '$lib/ui/Kept.svelte';
  import PostRow from './PostRow.svelte';

  interface Props {
    posts: BoardRow[];
    /** The id of a form, to which each post adds a checkbox. */
    selectFor?: string;
    /** The line of the last visit stands above the post with this id. */
    visitAbove?: number;
  }

  let { posts, selectFor, visitAbove }: Props = $props();
</script>

<ul class="card rows">
  {#each posts as post (post.id)}
    {#if post.id === visitAbove}<li class="visit"><span>{t('board:last_visit')}</span></li>{/if}
    <Kept of={PostRow} props={{ post, selectFor }} time={post.last_activity_at} />
  {/each}
</ul>

<style>
  .visit {
    display: flex;
    align-items: center;
    justify-content: center;
    height: 0;
    margin-block: 3px;
    padding: 0;
    border-color: var(--accent-text);
    isolation: isolate;
  }
  .visit + :global(li) {
    border-top: 0;
  }
  .visit span {
    padding-inline: var(--space-2);
    background: var(--surface);
    color: var(--accent-text);
    font-size: var(--text-xs);
    font-weight: 500;
    line-height: 1.2;
  }
</style>
