<script lang="ts">
  import ActionButton from '$lib/forms/ActionButton.svelte';
  import Field from '$lib/forms/Field.svelte';
  import Form from '$lib/forms/Form.svelte';
  import type { Thread } from '$lib/forum/thread/types';
  import { t } from '$lib/i18n';
  import Icon from '$lib/ui/Icon.svelte';
  import Section from '$lib/ui/Section.svelte';

  let { participants }: Pick<Thread, 'participants'> = $props();

  const kinds = $derived(
    ['member', 'group'].map((value) => ({ value, label: t(`post-tools:participant.${value}`) })),
  );
</script>

<Section
  title={t('post-tools:participants')}
  description={t('post-tools:participants_lead')}
  id="participants"
  card
>
  {#if participants.length > 0}
    <ul class="card rows">
      {#each participants as { kind, name, group_name } (`${kind} ${name}`)}
        <li class="cluster">
          <Icon name={kind === 'group' ? 'users' : 'user'} /><span class="grow">{group_name ?? name}</span>
          <ActionButton
            action="?/dismiss#participants"
            values={{ name: name ?? '', kind }}
            class="button small"
          >
            {t('post-tools:dismiss_participant')}
          </ActionButton>
        </li>
      {/each}
    </ul>
  {/if}
  <Form action="?/admit#participants" submit={t('post-tools:admit')} reset>
    <div class="grid">
      <Field name="kind" label={t('post-tools:participant_kind')} options={kinds} />
      <Field name="name" label={t('post-tools:participant_name')} autocomplete="off" required />
    </div>
  </Form>
</Section>
