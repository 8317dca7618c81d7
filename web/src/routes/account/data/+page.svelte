<script lang="ts">
  import ActionButton from '$lib/forms/ActionButton.svelte';
  import CurrentPassword from '$lib/people/account/CurrentPassword.svelte';
  import Checkbox from '$lib/forms/Checkbox.svelte';
  import { forgetDrafts } from '$lib/forms/draft-store';
  import Form from '$lib/forms/Form.svelte';
  import { formatDateTime } from '$lib/format';
  import { t } from '$lib/i18n';
  import Icon from '$lib/ui/Icon.svelte';
  import Page from '$lib/ui/Page.svelte';
  import Section from '$lib/ui/Section.svelte';
  import Time from '$lib/ui/Time.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();
</script>

<Page title={t('account:nav.data')} width="text" noindex>
  <Section title={t('account:download')} description={t('account:download_lead')} card>
    <p>
      <a class="button" href="/api/v1/account/export" referrerpolicy="same-origin" download>
        <Icon name="download" />{t('account:download_submit')}
      </a>
    </p>
    {#if data.account.consented_at}<p class="meta">
        {t('account:consented', { time: formatDateTime(data.account.consented_at) })}
      </p>{/if}
  </Section>

  {#if data.stranded.length > 0}
    <Section title={t('account:stranded')} description={t('account:stranded_lead')}>
      <ul class="card rows">
        {#each data.stranded as { id, excerpt, created_at } (id)}
          <li class="spread">
            <div class="grow">
              <p class="meta"><Time value={created_at} /></p>
              <p class="excerpt">{excerpt}</p>
            </div>
            <ActionButton action="?/deleteComment" values={{ comment_id: id }} class="button small danger">
              {t('post-tools:delete_for_good')}
            </ActionButton>
          </li>
        {/each}
      </ul>
    </Section>
  {/if}

  <Section title={t('account:delete')} description={t('account:delete_lead')} card>
    <Form action="?/delete" onsuccess={forgetDrafts}>
      <CurrentPassword account={data.account} />
      <Checkbox name="understood" label={t('account:delete_understood')} required />
      <button class="button primary danger">{t('account:delete_submit')}</button>
    </Form>
  </Section>
</Page>
