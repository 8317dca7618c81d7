<script lang="ts">
  import Form from '$lib/forms/Form.svelte';
  import FieldControl from '$lib/forum/posts/FieldControl.svelte';
  import { textOf, triageFields, type TeamChoices } from '$lib/forum/posts/fields';
  import { t } from '$lib/i18n';
  import { withAction } from '$lib/query';
  import type { ThreadPost } from './types';

  let { post, choices }: { post: ThreadPost; choices: TeamChoices } = $props();
</script>

<Form
  action={withAction('triage')}
  formId="triage"
  draft="triage:{post.id}"
  class="card stack tight"
  aria-label={t('staff-tools:triage')}
>
  {#each triageFields as field (field.name)}
    <FieldControl {field} {choices} value={textOf(post, field)} />
  {/each}
  <button class="button small">{t('staff-tools:apply')}</button>
</Form>
