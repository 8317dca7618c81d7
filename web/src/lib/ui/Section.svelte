<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    description?: string;
    id?: string;
    card?: boolean;
    actions?: Snippet;
    children: Snippet;
  }

  let { title, description, id, card = false, actions, children }: Props = $props();
</script>

<section class={['stack', { card }]} {id}>
  <div class="page-header spread">
    <div>
      <h2>{title}</h2>
      {#if description}<p class="muted">{description}</p>{/if}
    </div>
    {#if actions}<div class="cluster">{@render actions()}</div>{/if}
  </div>
  {@render children()}
</section>
