<!-- The box for a new comment, or for editing one. -->
<script lang="ts">
  import Island from '$lib/islands/Island.svelte';
  import CommentForm from './CommentForm.svelte';
  import type { Thread, ThreadComment, Writable } from './types';

  let { thread, editing }: { thread: Thread; editing?: ThreadComment } = $props();

  const { id, open, space, confidential, author, accepted_comment_id } = $derived(thread.post);
  const post: Writable = $derived({
    ...{ id, open, space, confidential, accepted_comment_id },
    author: author && { username: author.username },
    participants: thread.participants,
    writers: Object.fromEntries(thread.comments.map(({ id, author }) => [id, author?.username ?? null])),
  });
</script>

<!-- On a closed post a new comment's box shows only if it holds text, which a script alone can know. -->
<Island
  name="CommentForm"
  key={editing?.id}
  of={open || editing ? CommentForm : undefined}
  props={{ post, editing: editing && { id: editing.id, body: editing.body ?? '' } }}
/>
