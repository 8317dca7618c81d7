<script lang="ts">
  import Choices from '$lib/forms/Choices.svelte';
  import Field from '$lib/forms/Field.svelte';
  import Form from '$lib/forms/Form.svelte';
  import { t } from '$lib/i18n';
  import ModeChoice from '$lib/people/connect/ModeChoice.svelte';
  import { isAdmin, isStaff } from '$lib/shell/data';
  import AgentSpace from '$lib/forum/spaces/AgentSpace.svelte';

  let { scopes, modes }: { scopes: string[]; modes: string[] } = $props();

  const options = $derived(
    scopes
      .filter((scope) => (scope !== 'docs' || isAdmin()) && (scope !== 'triage' || isStaff()))
      .map((value) => ({
        value,
        label: t(`account:scope.${value}`),
        hint: t(`account:scope.${value}_hint`),
      })),
  );
  const lifetimes = $derived(
    [7, 30, 90, 180, 365].map((value) => ({ value, label: t('account:days', { days: value }) })),
  );
</script>

<div class="card">
  <Form action="?/create#mcp" submit={t('account:create_token')}>
    <div class="grid">
      <Field
        name="name"
        label={t('account:token_name')}
        placeholder={t('account:token_example')}
        autocomplete="off"
        required
      />
      <Field name="days" label={t('account:lifetime')} options={lifetimes} value={90} />
    </div>
    <Choices name="scope" label={t('account:scope')} {options} value="full" />
    {#if isStaff()}<div class="mode"><ModeChoice {modes} /></div>{/if}
    <AgentSpace />
  </Form>
</div>

<style>
  .card:not(:has(:global([value='triage']:checked))) .mode {
    display: none;
  }
</style>
