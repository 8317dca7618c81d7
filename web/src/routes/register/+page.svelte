<script lang="ts">
  import Consent from '$lib/people/account/Consent.svelte';
  import NameAndAddress from '$lib/people/account/NameAndAddress.svelte';
  import NewPassword from '$lib/people/account/NewPassword.svelte';
  import Providers from '$lib/people/account/Providers.svelte';
  import Field from '$lib/forms/Field.svelte';
  import Form from '$lib/forms/Form.svelte';
  import { t } from '$lib/i18n';
  import { signInLink, withAction } from '$lib/query';
  import Notice from '$lib/ui/Notice.svelte';
  import Page from '$lib/ui/Page.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();

  const invitation = $derived(data.invitation?.usable ? data.invitation : undefined);
  const open = $derived(data.registration === 'open' || (data.registration === 'invitation' && !!invitation));
</script>

<Page title={t('sign-in:register')} width="narrow" noindex>
  {#if data.invitation && !invitation}
    <Notice kind="warning">{t('sign-in:dead_invitation')}</Notice>
  {:else if !open}
    <Notice>{t(`sign-in:registration.${data.registration}`)}</Notice>
  {:else if data.needsSetup}
    <Notice>{t('sign-in:no_administrator')}</Notice>
  {/if}
  {#if open || data.needsSetup}
    <div class="card stack">
      {#if data.passwords}<Form
          action={withAction('password')}
          values={{ invitation: invitation?.code }}
          native
        >
          <NameAndAddress email={invitation?.email} />
          <NewPassword label={t('sign-in:password')} />
          {#if data.needsSetup}
            <Field
              name="setup_code"
              label={t('sign-in:setup_code')}
              hint={t('sign-in:setup_code_hint')}
              autocomplete="off"
              spellcheck="false"
            />
          {/if}
          <Consent />
          <button class="button primary wide">{t('sign-in:create')}</button>
        </Form>{/if}
      {#if open}<Providers
          alone={!data.passwords}
          providers={data.providers}
          next={data.next}
          invitation={invitation?.code}
        />{/if}
    </div>
  {/if}
  <p><a href={signInLink(data.next)}>{t('sign-in:to_sign_in')}</a></p>
</Page>
