<!-- Offers to quote what is selected in a post or comment. An internal note is not offered. -->
<script lang="ts">
  import { t } from '$lib/i18n';
  import { commentLink } from '$lib/forum/posts/links';
  import Icon from '$lib/ui/Icon.svelte';
  import type { Writable } from '../thread/types';

  let { post, onquote }: { post: Writable; onquote: (html: HTMLElement, commentId?: string) => void } =
    $props();

  function selected(): { range: Range; prose: Element } | undefined {
    const selection = getSelection();
    if (!selection?.toString().trim()) return;
    const range = selection.getRangeAt(0).cloneRange();
    const prose = range.startContainer.parentElement?.closest('.prose') ?? undefined;
    if (!prose?.closest('article:not([id^=note-]), .answer') || prose.closest('form')) return;
    // A triple click selects up to the start of what follows.
    if (!prose.contains(range.endContainer)) range.setEnd(prose, prose.childNodes.length);
    return { range, prose };
  }

  let offer = $state.raw(selected());

  /** The selection with the list, table or code block that it lies in. */
  function contentOf(range: Range, prose: Element): Node {
    let content: Node = range.cloneContents();
    for (
      let around: Node | null = range.commonAncestorContainer;
      around && around !== prose;
      around = around.parentNode
    ) {
      if (!(around instanceof Element)) continue;
      const copy = around.cloneNode();
      copy.appendChild(content);
      content = copy;
    }
    return content;
  }

  async function quote(): Promise<void> {
    if (!offer) return;
    const { range, prose } = offer;
    const id = prose.closest('.answer')
      ? `comment-${post.accepted_comment_id}`
      : prose.closest('article')?.id;
    const comment = Object.keys(post.writers).find((one) => `comment-${one}` === id);
    const source = Object.assign(document.createElement('a'), {
      href: comment ? commentLink(post.id, Number(comment)) : `/posts/${post.id}`,
      textContent: (comment ? post.writers[comment] : post.author?.username) ?? t('site:former_member'),
    });
    const quotation = document.createElement('blockquote');
    if (comment || !id) quotation.appendChild(document.createElement('p')).append(source, ':');
    quotation.append(contentOf(range, prose));
    for (const link of quotation.querySelectorAll('a.anchor, a.mention'))
      link.replaceWith(...link.childNodes);
    getSelection()?.removeAllRanges();
    onquote((await import('./pasted-html')).tidyHtml(quotation.outerHTML), comment);
  }

  /** Below the selection, since a phone shows its own menu above. */
  function place(button: HTMLElement): void {
    const rects = [...(offer?.range.getClientRects() ?? [])].filter(({ width }) => width > 0);
    const { right = 0, bottom = 0 } = rects.at(-1) ?? {};
    button.style.left = `${Math.max(8, Math.min(right - button.offsetWidth / 2, innerWidth - button.offsetWidth - 24))}px`;
    button.style.top = `${bottom + 12}px`;
  }

  function onkeydown(event: KeyboardEvent): void {
    if (!offer || event.key !== 'q' || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    void quote();
  }
</script>

<svelte:document
  onselectionchange={() => (offer = selected())}
  onscroll={() => (offer &&= selected())}
  {onkeydown}
/>

{#if offer}
  <button
    type="button"
    class="button small"
    aria-keyshortcuts="q"
    onmousedown={(event) => event.preventDefault()}
    onclick={quote}
    {@attach place}
  >
    <Icon name="quote" />{t('composer:quote')}
  </button>
{/if}

<style>
  button {
    position: fixed;
    z-index: 5;
    box-shadow: var(--shadow-raised);
    user-select: none;
  }
</style>
