<!-- Writes a new comment, or edits one. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { page } from '$app/state';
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
  import type { ThreadComment, ThreadPost } from './types';

  interface Props {
    post: ThreadPost;
    editing?: ThreadComment;
    /** Those on show, for the name of whoever is answered. */
    comments?: ThreadComment[];
  }

  let { post, editing, comments = [] }: Props = $props();

  const body = new Entry(() => editing?.body ?? '');
  const asked = $derived((!editing && page.url.searchParams.get('reply')?.match(/^\d+$/)?.[0]) || undefined);
  const parentId = new Entry(
    () => '',
    untrack(() => asked),
  );
  const parent = $derived(comments.find((comment) => String(comment.id) === parentId.value));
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

  function quote(html: HTMLElement, comment?: ThreadComment): void {
    if (comment) parentId.value ||= String(comment.id);
    void editor?.quote(html);
  }
</script>

<svelte:document onselectionchange={offerQuote} />
{#if Offer && post.open}<Offer {post} {comments} onquote={quote} />{/if}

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
        {#if parent}
          {t('thread:replying', { name: parent.author?.username ?? t('site:former_member') })}
        {:else}
          <a href={commentLink(post.id, Number(parentId.value))}>{t('thread:replying_elsewhere')}</a>
        {/if}
      </span>
      <a
        class="button quiet small"
        href={here({ reply: null })}
        onclick={() => (parentId.value = '')}
        data-sveltekit-noscroll
      >
        {t('site:cancel')}
      </a>
    </p>
  {/if}
  <Audience {post} />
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
      >
        {t('site:cancel')}
      </a>{/if}
  </div>
</Form>
