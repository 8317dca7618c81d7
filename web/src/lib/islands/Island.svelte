<!-- A part of a reading page that has a script of its own. Its props are sent as JSON, so give it only what it uses. -->
<script lang="ts" generics="Name extends IslandName">
  import type { Component, ComponentProps } from 'svelte';
  import type { IslandName, IslandOf } from './islands';

  interface Props {
    name: Name;
    /** Left out, it appears only where there is a script. */
    of?: IslandOf<Name>;
    props: ComponentProps<IslandOf<Name>>;
    /** Tells apart several of one name. */
    key?: string | number;
  }

  let { name, of, props, key = '' }: Props = $props();

  const Shown = $derived(of as Component<object> | undefined);
</script>

<div id="stoa-{name}-{key}" data-island={name} data-props={JSON.stringify(props)}>
  {#if Shown}<Shown {...props} />{/if}
</div>

<style>
  div {
    display: contents;
  }
</style>
