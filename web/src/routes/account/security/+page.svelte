<script lang="ts">
  import CurrentPassword from '$lib/people/account/CurrentPassword.svelte';
  import NewPassword from '$lib/people/account/NewPassword.svelte';
  import ActionButton from '$lib/forms/ActionButton.svelte';
  import Field from '$lib/forms/Field.svelte';
  import Form from '$lib/forms/Form.svelte';
  import { t } from '$lib/i18n';
  import Notice from '$lib/ui/Notice.svelte';
  import Page from '$lib/ui/Page.svelte';
  import Section from '$lib/ui/Section.svelte';
  import type { PageProps } from './$types';
  import Sessions from './Sessions.svelte';

  let { data }: PageProps = $props();

  const { account } = $derived(data);
  const unproven = $derived(account.pending_email ?? (account.email_verified ? null : account.email));
</script>

<Page title={t('account:nav.security')} width="text" noindex>
  <Section title={t('sign-in:email')} card>
    <p>
      <span class="author">{account.email}</span>
      {#if account.email_verified}<span class="badge green">{t('account:verified')}</span>{/if}
    </p>
    {#if account.mail_on && unproven}
      <Notice kind="warning">
        <div class="spread">
          {t('account:unverified', { email: unproven })}
          <ActionButton action="?/resend" class="button small">{t('account:resend')}</ActionButton>
        </div>
      </Notice>
    {/if}
    <Form action="?/email" submit={t('account:change_email')} reset>
      <div class="grid">
        <Field name="email" type="email" label={t('account:new_email')} autocomplete="email" required />
        <CurrentPassword {account} />
      </div>
    </Form>
  </Section>

  {#if data.passwords}<Section
      title={t('sign-in:password')}
      description={t(account.has_password ? 'account:password_lead' : 'account:no_password')}
      card
    >
      <Form action="?/password" submit={t('account:set_password')} reset>
        <div class="grid">
          <CurrentPassword {account} />
          <NewPassword />
        </div>
      </Form>
    </Section>{/if}

  {#if data.providers.length > 0}
    <Section title={t('account:outside')} description={t('account:outside_lead')}>
      <ul class="card rows">
        {#each data.providers as { id, name, linked_as } (id)}
          <li class="spread">
            <div class="grow">
              <p class="author">{name}</p>
              <p class="meta">
                {linked_as === null ? t('account:not_linked') : t('account:linked_as', { name: linked_as })}
              </p>
            </div>
            <ActionButton
              action={linked_as === null ? '?/link' : '?/unlink'}
              values={{ provider: id, next: '/account/security' }}
              class="button small"
            >
              {t(linked_as === null ? 'account:link' : 'account:unlink')}
            </ActionButton>
          </li>
        {/each}
      </ul>
    </Section>
  {/if}

  <Sessions sessions={data.sessions} />
</Page>
