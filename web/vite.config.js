import { sveltekit } from '@sveltejs/kit/vite';

// SvelteKit hides its announcer with a style attribute, which our policy forbids. base.css hides it instead.
const announcerWithoutStyle = {
  name: 'announcer-without-style',
  enforce: 'pre',
  transform: {
    filter: { id: /generated\/root\.svelte$/ },
    handler: (code) => code.replace(/(id="svelte-announcer"[^>]*?) style="[^"]*"/, '$1'),
  },
};

export default {
  plugins: [announcerWithoutStyle, sveltekit()],
  build: { rolldownOptions: { checks: { pluginTimings: false } } },
};
