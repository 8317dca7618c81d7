<script lang="ts">
  import ActionButton from '$lib/forms/ActionButton.svelte';
  import Confirm from '$lib/forms/Confirm.svelte';
  import Field from '$lib/forms/Field.svelte';
  import Form from '$lib/forms/Form.svelte';
  import { t } from '$lib/i18n';
  import { USUAL_CLEARANCE } from '$lib/knowledge/orgs/choices';
  import Classifications from '$lib/knowledge/orgs/Classifications.svelte';
  import RankFields from '$lib/knowledge/orgs/RankFields.svelte';
  import type { Rank } from '$lib/knowledge/orgs/types';
  import Author from '$lib/ui/Author.svelte';
  import Avatar from '$lib/ui/Avatar.svelte';
  import CodeSnippet from '$lib/ui/CodeSnippet.svelte';
  import Notice from '$lib/ui/Notice.svelte';
  import Page from '$lib/ui/Page.svelte';
  import Pager from '$lib/ui/Pager.svelte';
  import Section from '$lib/ui/Section.svelte';
  import Time from '$lib/ui/Time.svelte';
  import type { PageProps } from './$types';

  let { data, form }: PageProps = $props();

  const { manages } = $derived(data.organization);
  const link = $derived(form && 'link' in form ? form.link : undefined);
</script>

{#snippet rank({ role, classifications }: Rank)}
  <span class="badge accent">{t(`orgs:role.${role}`)}</span>
  <Classifications of={classifications} />
{/snippet}

<Page title={t('orgs:nav.people')} description={t('orgs-access:people_lead')} width="text" noindex>
  <ul class="card rows">
    {#each data.people.items as person (person.user_id)}
      {const { user_id, username: name, role, classifications } = $derived(person)}
      {const going = $derived(user_id === data.me ? 'leave' : 'remove')}
      <li class="spread">
        <p class="cluster who"><Avatar of={{ name }} /><Author author={person} />{@render rank(person)}</p>
        <div class="cluster tools">
          {#if manages}
            <Confirm
              action="?/change"
              values={{ user_id }}
              danger={false}
              label={t('orgs-access:change')}
              question={t('orgs-access:change_question', { name })}
              confirm={t('site:save')}
            >
              <RankFields roles={data.roles} {role} {classifications} />
            </Confirm>
          {/if}
          {#if manages || going === 'leave'}
            <Confirm
              action="?/remove"
              values={{ user_id }}
              label={t(`orgs-access:${going}`)}
              question={t(`orgs-access:${going}_question`, { name })}
            />
          {/if}
        </div>
      </li>
    {/each}
  </ul>
  <Pager next={data.people.next_cursor} />

  {#if data.invitations}
    {#if data.invitations.items.length > 0}
      <Section title={t('orgs-access:invitations')}>
        <ul class="card rows">
          {#each data.invitations.items as invitation (invitation.id)}
            <li class="spread">
              <p class="cluster who">
                <strong>{invitation.invitee ?? t('orgs-access:a_link')}</strong>
                {@render rank(invitation)}
                <span class="muted small">
                  {t('orgs-access:expires')}
                  <Time value={invitation.expires_at} format="date" />
                </span>
              </p>
              <ActionButton class="button small" action="?/withdraw" values={{ id: invitation.id }}>
                {t('orgs-access:withdraw')}
              </ActionButton>
            </li>
          {/each}
        </ul>
        <Pager next={data.invitations.next_cursor} parameter="invitations" />
      </Section>
    {/if}
    <Section title={t('orgs-access:invite_someone')} card>
      <Form action="?/invite" submit={t('orgs-access:invite')} reset>
        <Field
          name="invitee"
          label={t('orgs-access:invitee')}
          hint={t('orgs-access:invitee_hint')}
          autocomplete="off"
        />
        <RankFields roles={data.roles} role="reader" classifications={USUAL_CLEARANCE} />
      </Form>
      {#if link}
        <Notice kind="success">{t('orgs-access:link_made')}</Notice>
        <CodeSnippet id="invitation-link" code={link} />
      {/if}
    </Section>
  {/if}
</Page>

<style>
  li,
  .tools {
    align-items: start;
  }
  .who {
    flex: 1 1 16rem;
    min-height: 1.75rem;
  }
</style>
