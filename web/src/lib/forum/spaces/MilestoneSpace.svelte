<script lang="ts">
  import Field from '$lib/forms/Field.svelte';
  import { t } from '$lib/i18n';
  import { hasSpaces, spaceOptions } from './spaces';

  let { value }: { value?: string | null } = $props();
</script>

{#if hasSpaces()}
  <Field
    name="space"
    label={t('site:space')}
    options={[{ value: '', label: t('site:space.all') }, ...spaceOptions()]}
    {value}
  />
{/if}
