<script lang="ts">
  import { t } from '$lib/i18n';
  import { manualLink, pageLink } from '$lib/documents/manual/addresses';
  import { hasChoices, lonePageOf } from '$lib/documents/manual/branches';
  import PageName from '$lib/documents/manual/PageName.svelte';
  import ReleaseNotice from '$lib/documents/manual/ReleaseNotice.svelte';
  import Switches from '$lib/documents/manual/Switches.svelte';
  import PageTree from '$lib/documents/manual/PageTree.svelte';
  import MaintainerLinks from '$lib/documents/manual/MaintainerLinks.svelte';
  import { isAdmin } from '$lib/shell/data';
  import Empty from '$lib/ui/Empty.svelte';
  import Page from '$lib/ui/Page.svelte';
  import Tabs from '$lib/ui/Tabs.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();

  const { switches } = $derived(data);
  const manuals = $derived(
    switches.manuals.map(({ key, title }) => ({
      href: manualLink(key),
      label: title,
      current: key === switches.manual,
    })),
  );
  const own = $derived(manuals.find(({ current }) => current));
</script>

<Page
  title={own?.label ?? ''}
  description={t('docs:lead')}
  canonical={manuals.length > 1 ? own?.href : undefined}
>
  {#snippet actions()}
    {#if isAdmin()}<MaintainerLinks class="button" />{/if}
  {/snippet}
  {#if manuals.length > 1}<Tabs label={t('site:nav.manual')} items={manuals} />{/if}
  {#if hasChoices(switches)}<Switches {switches} withManuals={false} />{/if}
  <ReleaseNotice {switches} />
  {#if data.sections.length === 0}
    <Empty icon="book" title={t('docs:empty')} />
  {:else}
    <div class="sections">
      {#each data.sections as section (section.key)}
        {const page = $derived(lonePageOf(section))}
        <section class="card stack tight">
          {#if page}
            <h2><a class="plain" href={pageLink(page.slug)} lang={page.locale}><PageName {page} /></a></h2>
          {:else}
            <h2>{section.title}</h2>
            <PageTree pages={section.items} />
          {/if}
        </section>
      {/each}
    </div>
  {/if}
</Page>

<style>
  .sections {
    columns: 18rem;
    column-gap: var(--space-4);
  }
  section {
    margin-bottom: var(--space-4);
    break-inside: avoid;
  }
</style>
