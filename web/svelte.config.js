import adapter from '@sveltejs/adapter-node';

export default {
  kit: {
    adapter: adapter({ out: '../dist/web', precompress: true }),
    alias: { $backend: '../backend' },
    // Koa checks the origin of every cookie request, for the site and REST alike.
    csrf: { trustedOrigins: ['*'] },
  },
};
