<script lang="ts">
  import { page } from '$app/state';
  import { t } from '$lib/i18n';
  import { shell } from '$lib/shell/data';
  import Tabs from '$lib/ui/Tabs.svelte';

  let { current, only }: { current: string; only?: string[] } = $props();

  const items = $derived(
    shell()
      .languages.filter(({ code }) => only?.includes(code) ?? true)
      .map(({ code, name }) => ({
        href: `${page.url.pathname}?locale=${code}`,
        label: name,
        current: code === current,
      })),
  );
</script>

<Tabs label={t('docs-editor:text_language')} {items} />
