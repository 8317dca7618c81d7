import base from '../../vitest.config.js';

// The embedded database has one session and a life of its own, and Meilisearch proposes in place of PostgreSQL.
// The access table calls every operation, so one that waits for a second connection is found.
const WHERE_ENGINES_DIFFER = [
  'access/who-may',
  'moving/community/resume',
  'operations/{crashes,serve}',
  'upgrade/released',
  'transports/limits',
  'search/{posts-on-*,manual,meaning}',
];

export default {
  test: { ...base.test, include: WHERE_ENGINES_DIFFER.map((name) => `test/${name}.test.ts`) },
};
