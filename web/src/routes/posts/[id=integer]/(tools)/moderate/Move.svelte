<script lang="ts">
  import Field from '$lib/forms/Field.svelte';
  import Form from '$lib/forms/Form.svelte';
  import Publish from '$lib/forum/spaces/Publish.svelte';
  import { spaceNamed, spaceOptions } from '$lib/forum/spaces/spaces';
  import { t } from '$lib/i18n';
  import Section from '$lib/ui/Section.svelte';

  let { post }: { post: { space: string } } = $props();

  const options = $derived([
    { value: '', label: '' },
    ...spaceOptions().filter(({ value }) => value !== post.space),
  ]);
</script>

<Section
  title={t('post-tools:move')}
  description={t('post-tools:move_lead', { name: spaceNamed(post.space)?.name })}
  id="space"
  card
>
  <Form action="?/move#space" submit={t('post-tools:move_now')}>
    <Field name="space" label={t('post-tools:move_to')} {options} required />
    <Publish />
  </Form>
</Section>
