<!-- Keeps an entry in the form's draft, whether or not its control is on show. It sends nothing. -->
<script lang="ts">
  import { joinForm, type Entry } from '$lib/forms/entry.svelte';

  let { name, entry }: { name: string; entry: Entry } = $props();

  joinForm(() => ({ name, entry, sort: 'long' }));
</script>
