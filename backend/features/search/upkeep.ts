import { setTimeout as sleep } from 'node:timers/promises';
import { HOUR, job, perApp, type App } from '../../core/index.js';
import { isDatabaseAway } from '../../platform/database/index.js';
import { forgetOldMisses } from './gaps/record.js';
import { MEANING_CHOICE, meaningOf } from './meaning/link.js';
import { meilisearchOf } from './meili/link.js';
import { foldTermChanges } from './terms/counts.js';

const PAUSE_MS = 1000;

const loops = perApp((): Promise<void>[] => []);

/** Runs `round` every second, and at once again when it asks to. A job per change would cost more than the change. */
async function repeat(app: App, round: () => Promise<unknown>): Promise<void> {
  while (!app.stopping.aborted) {
    const again = await round().catch((err: unknown) => {
      if (!isDatabaseAway(err) && !app.stopping.aborted) app.log.warn({ err }, 'search upkeep failed');
    });
    if (again !== true) await sleep(PAUSE_MS, undefined, { signal: app.stopping }).catch(() => undefined);
  }
}

export async function startUpkeep(app: App): Promise<void> {
  const meilisearch = meilisearchOf(app);
  await meilisearch.open();
  loops(app).push(
    repeat(app, () => foldTermChanges(app)),
    repeat(app, () => meilisearch.catchUp()),
  );
  const meaning = meaningOf(app);
  const choice = app.live.watch(MEANING_CHOICE, app.stopping);
  await meaning.readChoice();
  loops(app).push(
    repeat(app, () => meaning.catchUp()),
    repeat(app, async () => {
      await choice.changed(HOUR * 1000);
      if (!choice.closed) await meaning.readChoice();
    }),
  );
}

export async function stopUpkeep(app: App): Promise<void> {
  await Promise.all(loops(app));
  await Promise.all([meilisearchOf(app).close(), meaningOf(app).close()]);
}

export const sweepSearch = job({
  name: 'sweep_search',
  everySeconds: 3600,
  run: forgetOldMisses,
});
