<script lang="ts">
  import { t } from '$lib/i18n';
  import { withQuery } from '$lib/query';
  import { manualLink, pageLink } from './addresses';
  import Switch from './Switch.svelte';
  import type { Switches } from './types';

  let { switches, withManuals = true }: { switches: Switches; withManuals?: boolean } = $props();

  const manuals = $derived(
    switches.manuals.map(({ key, title, slug }) => ({
      href: slug ? pageLink(slug) : manualLink(key),
      label: title,
      current: key === switches.manual,
    })),
  );
  const releases = $derived(
    switches.releases.map(({ name, state, slug }) => ({
      href: slug ? pageLink(slug) : manualLink(switches.manual, name),
      label: name === 'current' ? t('docs:release.current') : name,
      note: name === 'current' || state === 'older' ? undefined : t(`docs:release.${state}`),
      current: name === switches.release,
    })),
  );
  const languages = $derived(
    switches.languages.map(({ code, name }) => ({
      href: withQuery({ lang: code, locale: undefined }),
      label: name,
      lang: code,
      current: code === switches.language,
    })),
  );
</script>

<div class="switches">
  {#if withManuals}<Switch name={t('site:nav.manual')} icon="book" choices={manuals} />{/if}
  <Switch name={t('docs:release')} icon="tag" choices={releases} />
  <Switch name={t('docs:language')} icon="globe" choices={languages} />
</div>

<style>
  .switches {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-1);
    margin-inline-start: calc(-1 * var(--space-2));
  }
</style>
