<script lang="ts">
  import { t } from '$lib/i18n';
  import Icon from '$lib/ui/Icon.svelte';

  let { class: look }: { class?: string } = $props();
</script>

<a class={look} href="/manual/new"><Icon name="plus" />{t('docs:new_page')}</a>
<a class={look} href="/manual/untranslated"><Icon name="globe" />{t('docs:to_translate')}</a>
<a class={look} href="/manual/manuals"><Icon name="book" />{t('docs:manuals')}</a>
<a class={look} href="/manual/reviews"><Icon name="inbox" />{t('docs:suggestions')}</a>
