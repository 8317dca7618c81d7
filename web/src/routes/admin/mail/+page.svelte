<script lang="ts">
  import ReceivedMail from '$lib/delivery/ReceivedMail.svelte';
  import ActionButton from '$lib/forms/ActionButton.svelte';
  import Field from '$lib/forms/Field.svelte';
  import Form from '$lib/forms/Form.svelte';
  import { t } from '$lib/i18n';
  import { withAction } from '$lib/query';
  import Notice from '$lib/ui/Notice.svelte';
  import Page from '$lib/ui/Page.svelte';
  import Section from '$lib/ui/Section.svelte';
  import Time from '$lib/ui/Time.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();

  const { from, waiting, failures, bounced, in_address, mailbox, spaces } = $derived(data.status);
</script>

<Page title={t('mail:title')} description={t('mail:lead')} width="text" noindex>
  {#snippet actions()}<a class="button small" href="/docs/operate/mail-in">{t('mail:manual')}</a>{/snippet}
  <Section title={t('mail:out')} card>
    {#snippet actions()}
      {#if from}<ActionButton action={withAction('test')} class="button small">
          {t('mail:test')}
        </ActionButton>{/if}
    {/snippet}
    {#if from}
      <dl class="facts">
        <dt>{t('mail:from')}</dt>
        <dd>{from}</dd>
        <dt>{t('mail:waiting')}</dt>
        <dd>{waiting}</dd>
      </dl>
    {:else}<p class="muted">{t('mail:out_off')}</p>{/if}
    {#each failures as { message, count, given_up, at } (`${given_up} ${message}`)}
      <Notice kind={given_up ? 'error' : 'warning'}>
        <strong>{t(given_up ? 'mail:given_up' : 'mail:retrying')} ({count})</strong> · <Time value={at} /><br
        />
        <span class="words">{message}</span>
      </Notice>
    {/each}
    {#if bounced.length > 0}
      <div>
        <p class="muted">{t('mail:bounced')}</p>
        <p class="meta words">
          {#each bounced as { id, address } (id)}<a href="/moderation/members/{id}">{address}</a>{/each}
        </p>
      </div>
    {/if}
  </Section>
  <Section title={t('mail:in')} card>
    {#if in_address}
      <dl class="facts">
        <dt>{t('mail:in_address')}</dt>
        <dd>{in_address}</dd>
        {#if mailbox}
          <dt>{t('mail:mailbox')}</dt>
          <dd>
            {#if mailbox.read_at}<Time value={mailbox.read_at} />{:else}{t('mail:never')}{/if}
          </dd>
        {/if}
      </dl>
      {#if mailbox?.failure}<Notice kind="error">
          {t('mail:mailbox_failed', { why: mailbox.failure })}
        </Notice>{/if}
    {:else}<p class="muted">{t('mail:in_off')}</p>{/if}
  </Section>
  {#if in_address}
    <Section title={t('mail:addresses')} description={t('mail:addresses_lead')} card>
      {#each spaces as { slug, name, address, private: isPrivate } (slug)}
        <Form action={withAction('address')} key={slug} values={{ slug }}>
          <div class="address">
            <Field
              name="address"
              type="email"
              label={name}
              value={address ?? ''}
              placeholder={t('mail:no_address')}
              autocomplete="off"
            />
            <button class="button">{t('site:save')}</button>
          </div>
          {#if isPrivate && address}<p class="hint">{t('mail:private_space')}</p>{/if}
        </Form>
      {/each}
    </Section>
    <Section title={t('mail:received')} description={t('mail:received_lead')}>
      <ReceivedMail mails={data.mails} />
    </Section>
  {/if}
</Page>

<style>
  .words {
    overflow-wrap: anywhere;
  }
  .address {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: end;
    gap: var(--space-2);
  }
</style>
