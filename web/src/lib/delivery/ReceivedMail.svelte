<script lang="ts">
  import { page } from '$lib/host';
  import ActionButton from '$lib/forms/ActionButton.svelte';
  import Confirm from '$lib/forms/Confirm.svelte';
  import { commentLink } from '$lib/forum/posts/links';
  import { t } from '$lib/i18n';
  import { withAction, withQuery } from '$lib/query';
  import Empty from '$lib/ui/Empty.svelte';
  import Icon from '$lib/ui/Icon.svelte';
  import Pager from '$lib/ui/Pager.svelte';
  import Tabs from '$lib/ui/Tabs.svelte';
  import Time from '$lib/ui/Time.svelte';
  import type { Result } from '$lib/api';

  let { mails }: { mails: Result<'mail_list'> } = $props();

  const TONES = {
    queued: 'gray',
    posted: 'green',
    waiting: 'amber',
    refused: 'red',
    ignored: 'gray',
    dismissed: 'gray',
  };
  const view = $derived(page.url.searchParams.get('view') || 'open');
  const tabs = $derived(
    ['open', 'posted', 'ignored'].map((name) => ({
      href: withQuery({ view: name, cursor: null }),
      label: t(`mail:view.${name}`),
      current: name === view,
    })),
  );
</script>

<Tabs label={t('mail:received')} items={tabs} />
{#if mails.items.length > 0}
  <ul class="card rows">
    {#each mails.items as mail (mail.id)}
      {const values = $derived({ mail_id: mail.id })}
      {const file = $derived(`/api/v1/mail/${mail.id}/file`)}
      {const subject = $derived(mail.subject || t('mail:no_subject'))}
      <li class="stack tight">
        <div class="spread">
          {#if mail.post_id}
            <a
              class="strong"
              href={mail.comment_id ? commentLink(mail.post_id, mail.comment_id) : `/posts/${mail.post_id}`}
            >
              {subject}
            </a>
          {:else}<strong>{subject}</strong>{/if}
          <span class="badge {TONES[mail.state]}">{t(`mail:state.${mail.state}`)}</span>
        </div>
        <p class="meta">
          <span>{mail.sender ?? t('mail:no_sender')}</span>
          {#if mail.member}<a href="/moderation/members/{mail.member.id}">{mail.member.username}</a>{/if}
          <Time value={mail.created_at} />
        </p>
        {#if mail.reason}<p class="reason">{mail.reason}</p>{/if}
        {#if mail.text}
          <details>
            <summary class="small">{t('mail:text')}</summary>
            <pre class="wrap">{mail.text}</pre>
          </details>
        {/if}
        {#if mail.kept}
          {#if mail.file_names.length > 0}
            <p class="meta">
              {#each mail.file_names as name, place (place)}
                <a href="{file}?place={place}" download>
                  <Icon name="paperclip" />
                  {name || t('mail:file', { number: place + 1 })}
                </a>
              {/each}
            </p>
          {/if}
          <div class="cluster">
            {#if mail.unaddressed || (mail.state === 'refused' && mail.member)}
              <ActionButton action={withAction('accept')} {values} class="button small">
                {t('mail:retry')}
              </ActionButton>
            {:else if mail.sender && (mail.state === 'waiting' || mail.state === 'refused')}
              <Confirm
                label={t('mail:accept')}
                question={t('mail:accept_question', { sender: mail.sender })}
                action={withAction('accept')}
                {values}
                danger={false}
              />
            {/if}
            <Confirm
              label={t('mail:dismiss')}
              question={t('mail:dismiss_question')}
              action={withAction('dismiss')}
              {values}
            />
            <a class="button quiet small" href={file} download>{t('mail:download')}</a>
          </div>
        {/if}
      </li>
    {/each}
  </ul>
{:else}
  <Empty title={t(`mail:none.${view}`)} icon="mail" />
{/if}
<Pager next={mails.next_cursor} />

<style>
  li {
    overflow-wrap: anywhere;
  }
  .reason {
    white-space: pre-line;
  }
  .cluster {
    align-items: start;
  }
</style>
