<script lang="ts">
  import Form from '$lib/forms/Form.svelte';
  import FieldControl from '$lib/forum/posts/FieldControl.svelte';
  import { textOf, triageFields, type TeamChoices } from '$lib/forum/posts/fields';
  import { t } from '$lib/i18n';
  import { withAction } from '$lib/query';
  import type { ThreadPost } from './types';

  let { post, choices }: { post: ThreadPost; choices: TeamChoices } = $props();

  const was = $derived(
    Object.fromEntries(triageFields.map((field) => [`was_${field.name}`, textOf(post, field)])),
  );
</script>

{#key JSON.stringify(was)}
  <Form
    action={withAction('triage')}
    formId="triage"
    values={was}
    class="card stack tight"
    aria-label={t('staff-tools:triage')}
  >
    {#each triageFields as field (field.name)}
      <FieldControl {field} {choices} value={textOf(post, field)} />
    {/each}
    <button class="button small">{t('staff-tools:apply')}</button>
  </Form>
{/key}
