<script lang="ts">
  import Consent from '$lib/people/account/Consent.svelte';
  import NameAndAddress from '$lib/people/account/NameAndAddress.svelte';
  import Checkbox from '$lib/forms/Checkbox.svelte';
  import Field from '$lib/forms/Field.svelte';
  import Form from '$lib/forms/Form.svelte';
  import { t } from '$lib/i18n';
  import { signInLink } from '$lib/query';
  import Page from '$lib/ui/Page.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();
</script>

<Page
  title={t('sign-in:register')}
  description={t('sign-in:newcomer', { name: data.provider_name })}
  width="narrow"
  noindex
>
  <div class="card">
    <Form native>
      <NameAndAddress username={data.username} email={data.email} />
      <Field
        name="name"
        label={t('sign-in:name')}
        hint={t('sign-in:name_hint')}
        value={data.name}
        autocomplete="name"
        maxlength={60}
      />
      {#if data.has_picture}<Checkbox
          name="picture"
          label={t('sign-in:take_picture', { name: data.provider_name })}
          checked
        />{/if}
      <Consent />
      <button class="button primary wide">{t('sign-in:create')}</button>
    </Form>
  </div>
  <p>
    <a href={signInLink('/account/security')}>{t('sign-in:link_instead', { name: data.provider_name })}</a>
  </p>
</Page>
