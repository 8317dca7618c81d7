<script lang="ts">
  import { formatBounded, formatDate, formatDateTime } from '$lib/format';
  import ActionButton from '$lib/forms/ActionButton.svelte';
  import Choices from '$lib/forms/Choices.svelte';
  import Confirm from '$lib/forms/Confirm.svelte';
  import Field from '$lib/forms/Field.svelte';
  import Form from '$lib/forms/Form.svelte';
  import { t } from '$lib/i18n';
  import AuditLog from '$lib/staff/moderation/AuditLog.svelte';
  import Quoted from '$lib/staff/moderation/Quoted.svelte';
  import Avatar from '$lib/ui/Avatar.svelte';
  import Notice from '$lib/ui/Notice.svelte';
  import Page from '$lib/ui/Page.svelte';
  import Section from '$lib/ui/Section.svelte';
  import Time from '$lib/ui/Time.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();

  const { member } = $derived(data);
  const written = (counts: { post_count: number; comment_count: number }): string =>
    t('moderation:written', {
      posts: formatBounded(counts.post_count),
      comments: formatBounded(counts.comment_count),
    });
  const scopes = $derived([
    { value: '', label: t('moderation:everything'), hint: written(member) },
    ...member.tokens.map((token) => ({
      value: token.id,
      label: t('moderation:by_token', { name: token.name }),
      hint: written(token),
    })),
  ]);
  const lengths = $derived([
    ...[1, 7, 30].map((count) => ({ value: count, label: t(`moderation:days_${count}`) })),
    { value: '', label: t('moderation:until_lifted') },
  ]);
  const facts = $derived(
    `${t(`site:role.${member.role}`)} · ${t('moderation:joined', { date: formatDate(member.created_at) })}`,
  );
</script>

<Page
  title={member.username}
  description={facts}
  crumbs={[{ href: '/moderation/members', label: t('moderation:members') }]}
  width="text"
  noindex
>
  {#snippet actions()}
    {#if !member.deleted}<a class="button small" href="/u/{encodeURIComponent(member.username)}">
        {t('site:nav.profile')}
      </a>{/if}
  {/snippet}

  {#if member.consented_at}<p class="meta">
      {t('moderation:consented', { time: formatDateTime(member.consented_at) })}
    </p>{/if}
  {#if member.deleted}<Notice>{t('moderation:account_deleted_lead')}</Notice>{:else}
    <Section title={t('moderation:suspension')} description={t('moderation:suspension_lead')} card>
      {#if member.suspended}
        <Notice kind="warning">
          {member.suspended_until
            ? t('moderation:suspended_until', { time: formatDateTime(member.suspended_until) })
            : t('moderation:suspended_for_good')}
        </Notice>
        <Form action="?/reinstate" submit={t('moderation:reinstate')} />
      {:else}
        <Form action="?/suspend" reset>
          <div class="grid">
            <Field name="days" label={t('moderation:length')} options={lengths} value={7} />
            <Field name="reason" label={t('moderation:reason_told')} />
          </div>
          <button class="button danger">{t('moderation:suspend')}</button>
        </Form>
      {/if}
    </Section>
  {/if}

  <Section title={t('moderation:sweep')} description={t('moderation:sweep_lead')} card>
    <Form action="?/sweep" reset>
      <Choices name="credential_id" label={t('moderation:sweep_what')} options={scopes} value="" />
      {#if !member.deleted}<Field name="reason" label={t('moderation:reason_told')} />{/if}
      <button class="button danger">{t('moderation:sweep_now')}</button>
    </Form>
    {#if member.sweeps.length > 0}
      <ul class="card rows">
        {#each member.sweeps as sweep (sweep.id)}
          <li class="spread">
            <div>
              {scopes.find(({ value }) => value === (sweep.credential_id ?? ''))?.label ??
                t('moderation:gone_token')}
              <p class="meta"><span>{written(sweep)}</span><Time value={sweep.created_at} /></p>
            </div>
            {#if sweep.undone_at}
              <span class="badge gray">{t('moderation:was_undone')}</span>
            {:else}
              <ActionButton action="?/undo" values={{ sweep_id: sweep.id }} class="button small">
                {t('moderation:undo')}
              </ActionButton>
            {/if}
          </li>
        {/each}
      </ul>
    {/if}
  </Section>

  {#if member.tokens.length > 0}
    <Section title={t('moderation:tokens')} description={t('moderation:tokens_lead')}>
      <ul class="card rows">
        {#each member.tokens as { id, name } (id)}
          <li class="spread">
            <span class="grow">{name}</span>
            <a class="button small" href="/undo/{id}">{t('moderation:review_token')}</a>
          </li>
        {/each}
      </ul>
    </Section>
  {/if}

  {#if member.bio || member.name || member.avatar_url}
    <Section title={t('moderation:bio')} card>
      <p class="cluster"><Avatar of={member} size="large" /><strong>{member.name}</strong></p>
      {#if member.bio}<Quoted text={member.bio} whole />{/if}
      <Confirm
        label={t('moderation:clear_bio')}
        question={t('moderation:clear_bio_question')}
        action="?/clear"
      />
    </Section>
  {/if}

  <Section title={t('moderation:audit')}>
    {#snippet actions()}
      {#if data.log.next_cursor}<a href="/moderation/audit?user_id={member.id}">
          {t('audit:all_entries')}
        </a>{/if}
    {/snippet}
    <AuditLog entries={data.log.items} groups={data.groups} />
  </Section>
</Page>
