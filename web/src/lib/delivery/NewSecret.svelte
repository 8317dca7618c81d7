<script lang="ts">
  import { page } from '$lib/host';
  import { t } from '$lib/i18n';
  import CodeSnippet from '$lib/ui/CodeSnippet.svelte';
  import Notice from '$lib/ui/Notice.svelte';

  let { notice = 'admin:webhooks.copy_secret' }: { notice?: string } = $props();

  const secret: string | undefined = $derived(page.form?.secret);
</script>

{#if secret}
  <div class="stack tight" {@attach (element) => element.scrollIntoView({ block: 'nearest' })}>
    <Notice kind="success">{t(notice)}</Notice>
    <CodeSnippet code={secret} label={t('admin:webhooks.secret')} />
  </div>
{/if}
