<script lang="ts">
  import Form from '$lib/forms/Form.svelte';
  import FieldControl from '$lib/forum/posts/FieldControl.svelte';
  import { triageFields, type TeamChoices } from '$lib/forum/posts/fields';
  import { t } from '$lib/i18n';
  import { withAction } from '$lib/query';

  let {
    post_id,
    values,
    choices,
  }: { post_id: number; values: Record<string, string>; choices: TeamChoices } = $props();
</script>

<Form
  action={withAction('triage')}
  formId="triage"
  draft="triage:{post_id}"
  class="card stack tight"
  aria-label={t('staff-tools:triage')}
>
  {#each triageFields as field (field.name)}
    <FieldControl {field} {choices} value={values[field.name] ?? ''} />
  {/each}
  <button class="button small">{t('staff-tools:apply')}</button>
</Form>
