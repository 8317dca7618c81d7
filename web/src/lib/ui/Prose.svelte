<!-- The only place where a text's HTML is printed. Give it nothing but the result of the server's renderMarkdown. -->
<script lang="ts">
  import { enliven } from './prose';

  let { html, lang, compact }: { html: string; lang?: string; compact?: boolean } = $props();
</script>

<div class={compact ? 'prose compact' : 'prose'} {lang} {@attach html ? enliven : null}>{@html html}</div>
