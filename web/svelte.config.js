import { adapter } from './adapter.js';

export default {
  compilerOptions: {
    runes: true,
    discloseVersion: false,
    warningFilter: ({ filename }) => !filename?.includes('.svelte-kit'),
  },
  kit: {
    adapter,
    alias: { $backend: '../backend' },
    // The backend's types include those that it declares for a package that has none.
    typescript: { config: ({ include }) => void include.push('../../backend/**/*.d.ts') },
    // The config is read several times in one build.
    version: { name: (process.env.STOA_BUILD ??= Date.now().toString(36)) },
    paths: { relative: false },
    // Koa checks the origin of every cookie request, for the site and REST alike.
    csrf: { trustedOrigins: ['*'] },
    // No form-action: browsers apply it to redirects too, and sign-in and consent forms end on other sites.
    csp: {
      mode: 'nonce',
      directives: {
        'default-src': ['self'],
        'script-src': ['self'],
        'style-src': ['self'],
        // The one style attribute that is allowed: SvelteKit's own, which hides its announcer of new pages.
        'style-src-attr': ['unsafe-hashes', 'sha256-S8qMpvofolR8Mpjy4kQvEm7m1q8clzU4dfDH0AmvZjo='],
        'object-src': ['none'],
        'base-uri': ['none'],
        'frame-ancestors': ['none'],
        // Vite tells the page of a change over a socket on another port.
        ...(process.env.NODE_ENV === 'development' && { 'connect-src': ['self', 'ws:'] }),
      },
    },
  },
};
