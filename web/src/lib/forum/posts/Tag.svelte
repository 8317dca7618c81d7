<!-- A tag in its colour, which the page's `offered` gives. It leads to the board, and there keeps the other filters. -->
<script lang="ts">
  import { page } from '$lib/host';
  import type { Result } from '$lib/api';
  import { withQuery } from '$lib/query';

  let { name }: { name: string } = $props();

  const offered = $derived((page.data as { offered?: Result<'tag_list'>['items'] }).offered);
  const tag = $derived(offered?.find((known) => known.name === name));
  const colour = $derived(tag?.colour === 'gray' ? undefined : tag?.colour);
</script>

<a
  class={['tag', colour, { coloured: colour }]}
  href={page.route?.id === '/'
    ? withQuery({ tag: name, untagged: null })
    : `/?tag=${encodeURIComponent(name)}`}
  title={tag?.description || undefined}
>
  {name}
</a>
