<!-- The polls of a post or comment. The page's load fetches what shows them, and only for a thread that has any. -->
<script lang="ts">
  import { page } from '$app/state';
  import type { ThreadComment, ThreadPost } from '../thread/types';
  import type PollComponent from './Poll.svelte';

  let { post, of }: { post: ThreadPost; of: ThreadPost | ThreadComment } = $props();

  const Poll: typeof PollComponent | undefined = $derived(page.data.Poll);
</script>

{#each of.polls ?? [] as poll (poll.id)}
  {#if Poll}<Poll {poll} open={post.open} authorId={of.author?.id} />{/if}
{/each}
