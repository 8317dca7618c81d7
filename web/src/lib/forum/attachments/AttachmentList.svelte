<!-- The files of a thread that the viewer may delete. -->
<script lang="ts">
  import type { Attachment } from '$backend/features/forum/attachments/index';
  import Confirm from '$lib/forms/Confirm.svelte';
  import { formatBytes } from '$lib/format';
  import { t } from '$lib/i18n';
  import Island from '$lib/islands/Island.svelte';

  let { attachments }: { attachments: Attachment[] } = $props();
</script>

{#if attachments.length > 0}
  <section class="stack tight">
    <h2 class="eyebrow">{t('attachments:title')}</h2>
    <ul class="stack tight">
      {#each attachments as { id, filename, size, url } (id)}
        <li class="cluster small">
          <a class="grow truncate" href={url} rel="external">{filename}</a>
          <span class="muted">{formatBytes(size)}</span>
          <Island
            name="Confirm"
            key="file-{id}"
            of={Confirm}
            props={{
              label: t('site:delete'),
              question: t('attachments:delete_question', { filename }),
              action: '/attachments?/delete',
              values: { attachment_id: id },
              class: 'button small quiet',
            }}
          />
        </li>
      {/each}
    </ul>
  </section>
{/if}
