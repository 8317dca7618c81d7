<!-- The private space that a token or a client is given, for those who read any. -->
<script lang="ts">
  import Field from '$lib/forms/Field.svelte';
  import { t } from '$lib/i18n';
  import { spaceOptions, spaces } from './spaces';

  const closed = $derived(spaces().filter((space) => space.private));
</script>

{#if closed.length > 0}
  <Field
    name="spaces"
    label={t('connect:space')}
    hint={t('connect:space_hint')}
    options={[{ value: '', label: t('connect:space_none') }, ...spaceOptions(closed)]}
  />
{/if}
