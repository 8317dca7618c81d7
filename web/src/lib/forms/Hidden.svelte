<!-- A choice that is made outside the form's controls, and that its draft must keep. -->
<script lang="ts">
  import { joinForm, type Entry } from './entry.svelte';
  import Was from './Was.svelte';

  let { name, entry }: { name: string; entry: Entry } = $props();

  joinForm(() => ({ name, entry, sort: 'hidden' }));
</script>

<input type="hidden" {name} value={entry.value} />
<Was {name} {entry} />
