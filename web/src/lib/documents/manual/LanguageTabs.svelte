<script lang="ts">
  import { page } from '$lib/host';
  import { t } from '$lib/i18n';
  import Tabs from '$lib/ui/Tabs.svelte';
  import { ownNameOf } from './language-names';

  let { current, languages }: { current: string; languages: string[] } = $props();

  const items = $derived(
    [...new Set([...languages, current])].map((code) => ({
      href: `${page.url.pathname}?locale=${code}`,
      label: ownNameOf(code),
      current: code === current,
    })),
  );
</script>

<Tabs label={t('docs-editor:text_language')} {items} />
