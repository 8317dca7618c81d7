<script lang="ts">
  import { browser } from '$app/environment';
  import { formatDateTime, timeFormats } from '$lib/format';

  let { value, format = 'relative' }: { value: string | Date; format?: keyof typeof timeFormats } = $props();
</script>

<time
  datetime={typeof value === 'string' ? value : value.toISOString()}
  data-format={format === 'relative' ? undefined : format}
  title={browser ? formatDateTime(value) : undefined}
>
  {timeFormats[format](value)}
</time>
