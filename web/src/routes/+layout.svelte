<script lang="ts">
  import '$lib/styles/index.css';
  import { onMount } from 'svelte';
  import { runUnder } from '$lib/host';
  import { showLanguage } from '$lib/shell/data';
  import Frame from '$lib/shell/Frame.svelte';
  import { listenToPage } from '$lib/shell/listeners';
  import { svelteKit } from '$lib/shell/under-sveltekit';
  import type { LayoutProps } from './$types';

  let { children }: LayoutProps = $props();

  runUnder(svelteKit());

  $effect(showLanguage);
  onMount(() => {
    listenToPage();
    document.documentElement.dataset.hydrated = '';
  });
</script>

<Frame {children} />
