<!-- Writes a new comment, or edits one. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { page } from '$lib/host';
  import Editor from '$lib/forum/composer/Editor.svelte';
  import type QuoteOffer from '$lib/forum/composer/QuoteOffer.svelte';
  import { Entry } from '$lib/forms/entry.svelte';
  import Form from '$lib/forms/Form.svelte';
  import Hidden from '$lib/forms/Hidden.svelte';
  import { commentLink } from '$lib/forum/posts/links';
  import { t } from '$lib/i18n';
  import { here, withAction } from '$lib/query';
  import Icon from '$lib/ui/Icon.svelte';
  import Notice from '$lib/ui/Notice.svelte';
  import Audience from '$lib/forum/spaces/Audience.svelte';
  import type { Writable } from './types';

  let { post, editing }: { post: Writable; editing?: { id: number; body: string } } = $props();

  const body = new Entry(() => editing?.body ?? '');
  const asked = $derived((!editing && page.url.searchParams.get('reply')?.match(/^\d+$/)?.[0]) || undefined);
  const parentId = new Entry(
    () => '',
    untrack(() => asked),
  );
  $effect(() => {
    if (asked) untrack(() => (parentId.value = asked));
  });

  const id = $derived(editing ? 'edited-body' : 'comment-body');
  let form = $state<Form>();

  // It tells a retry of one comment from another with the same words.
  const newAttempt = (): string => crypto.getRandomValues(new Uint32Array(3)).join('-');
  let attempt = $state(newAttempt());

  let editor = $state<Editor>();
  let Offer = $state<typeof QuoteOffer>();

  async function offerQuote(): Promise<void> {
    if (Offer || editing || !getSelection()?.toString()) return;
    Offer = (await import('$lib/forum/composer/QuoteOffer.svelte').catch(() => undefined))?.default;
  }

  function quote(html: HTMLElement, commentId = ''): void {
    parentId.value ||= commentId;
    void editor?.quote(html);
  }
</script>

<svelte:document onselectionchange={offerQuote} />
{#if Offer && post.open}<Offer {post} onquote={quote} />{/if}

<Form
  action="{withAction(editing ? 'editComment' : 'comment')}#{id}"
  formId={id}
  class={['stack', { card: !editing }]}
  values={{ comment_id: editing?.id, attempt }}
  draft={editing ? `comment:${editing.id}` : `reply:${post.id}`}
  reset={!editing}
  onsuccess={() => (attempt = newAttempt())}
  hidden={!post.open && !editing && !body.typed}
  bind:this={form}
>
  <Hidden name="parent_id" entry={parentId} />
  {#if !post.open && body.typed}<Notice kind="warning">{t('thread:closed_meanwhile')}</Notice>{/if}
  {#if parentId.value}
    <p class="meta">
      <span>
        <Icon name="reply" />
        {#if parentId.value in post.writers}
          {t('thread:replying', { name: post.writers[parentId.value] ?? t('site:former_member') })}
        {:else}
          <a href={commentLink(post.id, Number(parentId.value))}>{t('thread:replying_elsewhere')}</a>
        {/if}
      </span>
      <a
        class="button quiet small"
        href="{here({ reply: null })}#{id}"
        onclick={() => (parentId.value = '')}
        data-in-place
      >
        {t('site:cancel')}
      </a>
    </p>
  {/if}
  <Audience {post} participants={post.participants} />
  <Editor
    {id}
    label={t(editing ? 'thread:edit_comment' : 'thread:your_comment')}
    rows={4}
    entry={body}
    eager={Boolean(editing)}
    bind:this={editor}
  />
  <div class="cluster">
    <button class="button primary">{t(editing ? 'site:save' : 'thread:send')}</button>
    {#if editing}<a
        class="button quiet"
        href="{here({ edit: null })}#comment-{editing.id}"
        onclick={() => form?.discardDraft()}
        data-in-place
      >
        {t('site:cancel')}
      </a>{/if}
  </div>
</Form>
