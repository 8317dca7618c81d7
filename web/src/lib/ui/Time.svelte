<script lang="ts">
  import { browser } from '$app/environment';
  import { formatDate, formatDateTime, formatRelative } from '$lib/format';

  const formats = { relative: formatRelative, date: formatDate, datetime: formatDateTime };

  let { value, format = 'relative' }: { value: string | Date; format?: keyof typeof formats } = $props();
</script>

<time
  datetime={typeof value === 'string' ? value : value.toISOString()}
  title={browser ? formatDateTime(value) : undefined}
>
  {formats[format](value)}
</time>
