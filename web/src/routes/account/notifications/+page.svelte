<script lang="ts">
  import ActionButton from '$lib/forms/ActionButton.svelte';
  import Choices from '$lib/forms/Choices.svelte';
  import Form from '$lib/forms/Form.svelte';
  import { t } from '$lib/i18n';
  import Notice from '$lib/ui/Notice.svelte';
  import Page from '$lib/ui/Page.svelte';
  import type { PageProps } from './$types';
  import Watching from './Watching.svelte';

  let { data }: PageProps = $props();

  const { topics, digest, mail_on, email_verified, email_bounced } = $derived(data.preferences);
  const options = $derived(
    topics.map(({ name }) => ({
      value: name,
      label: t(`notifications:topic.${name}`),
      hint: t(`notifications:topic.${name}_hint`),
    })),
  );
  const mailed = $derived(topics.filter((topic) => topic.mailed).map(({ name }) => name));
</script>

<Page
  title={t('site:nav.notifications')}
  description={t('notifications:preferences_lead')}
  width="text"
  noindex
>
  {#if !mail_on}
    <Notice>{t('notifications:mail_off')}</Notice>
  {:else if !email_verified}
    <Notice kind="warning">{t('notifications:unverified')}</Notice>
  {:else if email_bounced}
    <Notice kind="warning">
      <div class="stack tight">
        <p>{t('notifications:bounced')}</p>
        <ActionButton action="?/resume" class="button small">{t('notifications:resume')}</ActionButton>
      </div>
    </Notice>
  {/if}
  <div class="card">
    <Form action="?/save" submit={t('site:save')}>
      <Choices name="mailed" label={t('notifications:mail_me')} {options} value={mailed} />
      <Choices
        name="digest"
        label={t('notifications:digest')}
        options={data.digests.map((value) => ({
          value,
          label: t(`notifications:digest.${value}`),
          hint: t(`notifications:digest.${value}_hint`),
        }))}
        value={digest}
      />
    </Form>
  </div>
  <Watching watches={data.watches} />
</Page>
