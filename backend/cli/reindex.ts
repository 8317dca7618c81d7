import { Command } from 'commander';
import { withApp } from './with-app.js';

export const reindexCommand = new Command('reindex')
  .description('rebuild the search indexes, while the site goes on answering')
  .action(() =>
    withApp(async (context) => {
      const { rebuildMeilisearch, rebuildTermIndex } = await import('../features/search/index.js');
      await rebuildTermIndex(context, (what, done) => console.log(`Indexed ${done} ${what}`));
      const mirrored = await rebuildMeilisearch(context);
      console.log(
        mirrored ? "PostgreSQL's index and Meilisearch's are rebuilt." : "PostgreSQL's index is rebuilt.",
      );
    }),
  );
