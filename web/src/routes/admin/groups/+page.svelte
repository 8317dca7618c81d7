<script lang="ts">
  import Field from '$lib/forms/Field.svelte';
  import Form from '$lib/forms/Form.svelte';
  import { t } from '$lib/i18n';
  import Page from '$lib/ui/Page.svelte';
  import Section from '$lib/ui/Section.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();

  const own = $derived(data.groups.filter(({ built_in }) => !built_in));
</script>

<Page title={t('admin:groups')} description={t('spaces-admin:groups_lead')} width="text" noindex>
  {#if own.length > 0}
    <ul class="card rows">
      {#each own as { slug, name, badge, member_count } (slug)}
        <li class="cluster">
          <a class="strong" href="/admin/groups/{encodeURIComponent(slug)}">{name}</a>
          <span class="muted small grow">@{slug}</span>
          {#if badge}<span class="badge teal">{t('spaces-admin:is_badge')}</span>{/if}
          <span class="muted small">{t('spaces-admin:member_count', { number: member_count })}</span>
        </li>
      {/each}
    </ul>
  {/if}
  <Section title={t('spaces-admin:new_group')} card>
    <Form submit={t('spaces-admin:make_group')}>
      <div class="grid">
        <Field name="name" label={t('spaces-admin:name')} maxlength={100} autocomplete="off" required />
        <Field
          name="slug"
          label={t('spaces-admin:slug')}
          hint={t('spaces-admin:group_slug_hint')}
          maxlength={50}
          autocapitalize="off"
          required
        />
      </div>
    </Form>
  </Section>
</Page>
