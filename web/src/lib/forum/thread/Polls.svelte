<script lang="ts">
  import Island from '$lib/islands/Island.svelte';
  import Poll from '../polls/Poll.svelte';
  import type { ThreadComment, ThreadPost } from './types';

  let { post, of }: { post: Pick<ThreadPost, 'open'>; of: ThreadPost | ThreadComment } = $props();
</script>

{#each of.polls ?? [] as poll (poll.id)}
  <Island name="Poll" key={poll.id} of={Poll} props={{ poll, open: post.open, authorId: of.author?.id }} />
{/each}
