<!-- A button that unfolds a question first. It needs no script. -->
<script lang="ts">
  import type { ComponentProps } from 'svelte';
  import Form from './Form.svelte';
  import { failureOf } from './outcome';

  interface Props extends Pick<ComponentProps<typeof Form>, 'action' | 'values' | 'children'> {
    label: string;
    question: string;
    /** The label of the second button, if it differs. */
    confirm?: string;
    danger?: boolean;
    class?: string;
  }

  let {
    label,
    question,
    confirm,
    danger = true,
    class: look = 'button small',
    action,
    values,
    children,
  }: Props = $props();

  const key = $derived(Object.values(values ?? {}).join());
</script>

<details class="confirm" open={failureOf(`${action ?? ''}#${key}`) !== undefined}>
  <summary class={[look, { danger }]}>{label}</summary>
  <div class="card">
    <Form {action} {values} {key} reset>
      <p>{question}</p>
      {@render children?.()}
      <button class={['button primary', { danger }]}>{confirm ?? label}</button>
    </Form>
  </div>
</details>
