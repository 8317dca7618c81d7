<script lang="ts">
  import type { Result } from '$lib/api';
  import { wordsFor } from '$lib/forum/posts/fields';
  import { sentencesFor } from '$lib/forum/thread/sentences';
  import { t } from '$lib/i18n';
  import Empty from '$lib/ui/Empty.svelte';
  import Time from '$lib/ui/Time.svelte';
  import { isChange, nameOfAction } from './audit';
  import MemberLink from './MemberLink.svelte';
  import { placeLink } from './place';

  type AuditEntry = Result<'audit_list'>['items'][number];

  let { entries, groups }: { entries: AuditEntry[]; groups: Result<'group_list'>['items'] } = $props();

  const headingOf = ({ action, details: { from = null, to = null } }: AuditEntry): string =>
    isChange(action)
      ? sentencesFor({ type: action, from, to }).join(t('fields:comma'))
      : nameOfAction(action);

  /** A change's heading says all but what a name or a word was before. */
  const isInHeading = ({ action, details }: AuditEntry, name: string): boolean =>
    isChange(action) &&
    (name === 'to' ||
      (name === 'from' && (typeof details.from !== 'string' || /(title|visibility|space)$/.test(action))));

  /** One that was deleted since is known only by its slug. */
  const nameOfGroup = (slug: string): string => groups.find((group) => group.slug === slug)?.name ?? slug;

  function wordFor({ action, agent }: AuditEntry, name: string, value: string): string {
    if (name === 'token') return agent ?? `#${value}`;
    if (name === 'group') return value.split(', ').map(nameOfGroup).join(t('fields:comma'));
    if (name === 'outcome') return t(`post-tools:outcome.${value}`);
    if (name === 'registration') return t(`audit:registration.${value}`);
    if (['members_only', 'hold_first_posts', 'staff_two_step', 'public_mcp'].includes(name))
      return t(`audit:${value}`);
    if (name !== 'from' && name !== 'to') return value;
    return action.startsWith('member.')
      ? t(`site:role.${value}`)
      : wordsFor(action.replace('post.', ''), value);
  }
</script>

{#if entries.length === 0}
  <Empty title={t('audit:empty')} icon="list" />
{:else}
  <ul class="card rows">
    {#each entries as entry (entry.id)}
      <li>
        <p class="spread">
          <span class="grow">
            <strong>{headingOf(entry)}</strong>
            {#if entry.post_id}<a href={placeLink({ ...entry, post_id: entry.post_id })}>
                {#if entry.comment_id}{t('audit:comment_on')}{/if}
                #{entry.post_id}
                {entry.post_title}
              </a>{/if}
          </span>
          <span class="meta"><Time value={entry.created_at} /></span>
        </p>
        <p class="meta">
          <span>
            {t('audit:by')}
            {#if entry.by_operator}{t('audit:operator')}{:else if entry.actor && entry.actor_deleted}
              <a href="/moderation/audit?actor_id={entry.actor.id}">{entry.actor.username}</a>
              {t('audit:account_deleted')}
            {:else}<MemberLink member={entry.actor} />{/if}
          </span>
          {#if entry.member}<span>{t('audit:member')} <MemberLink member={entry.member} /></span>{/if}
          {#each Object.entries(entry.details).toSorted( ([a], [b]) => a.localeCompare(b) ) as [name, value] (name)}
            {#if !isInHeading(entry, name)}<span>
                {t(`audit:detail.${name}`, { value: wordFor(entry, name, String(value)) })}
              </span>{/if}
          {/each}
        </p>
      </li>
    {/each}
  </ul>
{/if}

<style>
  li {
    overflow-wrap: anywhere;
  }
  .grow::first-letter {
    text-transform: uppercase;
  }
  strong:has(+ a)::after {
    content: '·';
    margin-inline-start: var(--space-1);
  }
  strong {
    font-weight: 600;
  }
  .spread {
    align-items: baseline;
  }
</style>
