<script lang="ts">
  import type { HTMLInputAttributes } from 'svelte/elements';
  import { enclosingFailure } from './outcome';

  interface Props extends HTMLInputAttributes {
    name: string;
    label: string;
    hint?: string;
    type?: 'checkbox' | 'radio';
  }

  let { name, label, hint, type = 'checkbox', value = 'true', checked, ...attributes }: Props = $props();

  const failure = enclosingFailure();
  const typed = $derived(failure()?.values);
  const wasPosted = $derived(typed !== undefined && '_form' in typed);
</script>

<label class="choice">
  <input
    {type}
    {name}
    {value}
    checked={wasPosted ? typed?.[name]?.includes(String(value)) : checked}
    defaultChecked={checked}
    {...attributes}
  />
  <span>
    {label}{#if hint}<span class="hint">{hint}</span>{/if}
  </span>
</label>
