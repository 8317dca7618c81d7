<script lang="ts">
  import { page } from '$app/state';
  import Field from '$lib/forms/Field.svelte';
  import { t } from '$lib/i18n';
  import { nameOfAction } from '$lib/staff/moderation/audit';
  import AuditLog from '$lib/staff/moderation/AuditLog.svelte';
  import Page from '$lib/ui/Page.svelte';
  import Pager from '$lib/ui/Pager.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();

  const query = $derived(page.url.searchParams);
  const narrowedTo = $derived([...query].filter(([name]) => name.endsWith('_id')));
  const options = $derived([
    { value: '', label: t('audit:every_action') },
    ...data.log.actions.map((value) => ({ value, label: nameOfAction(value) })),
  ]);
</script>

<Page title={t('moderation:audit')} description={t('audit:lead')} width="text" noindex>
  <form class="cluster">
    {#each narrowedTo as [name, value], index (index)}<input type="hidden" {name} {value} />{/each}
    <Field name="action" label={t('audit:action')} {options} value={query.get('action') ?? ''} hideLabel />
    <button class="button">{t('moderation:filter')}</button>
    {#if narrowedTo.length > 0}<a class="button quiet" href="/moderation/audit">
        {t('audit:whole_log')}
      </a>{/if}
  </form>
  <AuditLog entries={data.log.items} groups={data.groups} />
  <Pager next={data.log.next_cursor} />
</Page>
