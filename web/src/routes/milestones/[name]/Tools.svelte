<script lang="ts">
  import type { Result } from '$lib/api';
  import Checkbox from '$lib/forms/Checkbox.svelte';
  import Confirm from '$lib/forms/Confirm.svelte';
  import Field from '$lib/forms/Field.svelte';
  import Form from '$lib/forms/Form.svelte';
  import { t } from '$lib/i18n';
  import MilestoneSpace from '$lib/forum/spaces/MilestoneSpace.svelte';
  import Publish from '$lib/forum/spaces/Publish.svelte';

  let { milestone }: { milestone: Result<'milestone_detail'> } = $props();
</script>

<div class="stack">
  {#if milestone.released_at}
    <Confirm
      action="?/reopen"
      label={t('milestones:reopen')}
      question={t('milestones:reopen_question')}
      class="button"
      danger={false}
    />
  {:else}
    <Confirm
      action="?/release"
      label={t('milestones:release')}
      confirm={t('milestones:release_now')}
      question={t('milestones:release_question')}
      class="button primary"
      danger={false}
    >
      {#if milestone.open_count > 0}<p class="muted">
          {t('milestones:still_open', { number: milestone.open_count })}
        </p>{/if}
      <Checkbox name="notify" label={t('milestones:notify')} checked />
      <Field name="released_on" type="date" label={t('milestones:released_on')} />
    </Confirm>
  {/if}
  <Form action="?/update" class="card stack" aria-label={t('site:edit')}>
    <Field name="new_name" label={t('milestones:name')} value={milestone.name} maxlength={100} required />
    <Field name="due_on" type="date" label={t('milestones:due_on')} value={milestone.due_on} />
    <Field
      name="description"
      rows={5}
      label={t('milestones:description')}
      hint={t('milestones:description_hint')}
      value={milestone.description}
    />
    <MilestoneSpace value={milestone.space} />
    <Publish />
    <button class="button">{t('site:save')}</button>
  </Form>
  <Confirm action="?/delete" label={t('site:delete')} question={t('milestones:delete_question')} />
</div>
