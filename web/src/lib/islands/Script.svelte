<!-- The script of a reading page, and the part of the page's data that it reads. -->
<script lang="ts">
  import { dev, version } from '$app/environment';
  import { page } from '$lib/host';
  import type { Sent } from './sent';

  let { words }: { words: string[] } = $props();

  const sent: Sent = $derived({
    data: { shell: page.data.shell, spaces: page.data.spaces, islandWords: ['site', ...words] },
    form: page.form,
    status: page.status,
    version,
  });
  // Svelte would write these two as entities, which nothing reads back inside a script.
  const json = $derived(JSON.stringify(sent).replaceAll('<', '\\u003c').replaceAll('&', '\\u0026'));
</script>

<svelte:head>
  <!-- In development, Vite's own script defines the constants that a build writes into the code. -->
  {#if dev}<script type="module" src="/@vite/client"></script>{/if}
  <script
    type="module"
    src={dev ? '/src/lib/islands/start.ts' : `/_app/immutable/islands.${version}.js`}
  ></script>
</svelte:head>
<svelte:element this={'script'} id="stoa-sent" type="application/json">{json}</svelte:element>
