import { z } from 'zod';
import { adminsInBrowser, Conflict, operation, type App } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { recordAudit } from '../../site/audit/index.js';
import { countTexts } from './indexing.js';
import { MEANING_CHOICE, MEANING_STATES, meaningOf } from './link.js';
import { DEFAULT_MODEL } from './local/default-model.js';

const Status = z.object({
  state: z.enum(MEANING_STATES),
  model: z.string(),
  in_settings: z
    .boolean()
    .describe('The operator has chosen the model, so administrators cannot turn it off.'),
  done: z.int(),
  total: z.int(),
  problem: z.string().nullable(),
  download_megabytes: z.int().describe('What turning on the default model would download.'),
  download_from: z.string().describe("The model hub's host."),
});

async function readStatus(app: App): Promise<z.infer<typeof Status>> {
  const meaning = meaningOf(app);
  const { runtimeHere } = await import('./local/runtime.js');
  const { done, total } = meaning.wanted ? await countTexts(app.db) : { done: 0, total: 0 };
  return {
    state: await meaning.state(),
    model: meaning.modelName,
    in_settings: meaning.isInSettings,
    done: meaning.spaceId ? done : 0,
    total,
    problem: (meaning.wanted && meaning.complaint) || null,
    download_megabytes: DEFAULT_MODEL.megabytes + runtimeHere().megabytes,
    download_from: new URL(app.config.meaning.hub_url).host,
  };
}

export const meaningStatus = operation({
  name: 'meaning_status',
  summary: 'Whether search by meaning is on, and how far it has read the posts and documents.',
  route: 'GET /admin/meaning',
  access: adminsInBrowser,
  effect: 'read',
  input: z.object({}),
  output: Status,
  run: readStatus,
});

export const setMeaning = operation({
  name: 'meaning_set',
  summary: 'Turn search by meaning on with the default model, which is then downloaded, or turn it off.',
  route: 'PUT /admin/meaning',
  access: adminsInBrowser,
  effect: 'idempotent',
  input: z.object({ on: z.boolean() }),
  output: Status,
  async run(context, { on }) {
    const meaning = meaningOf(context);
    if (meaning.isInSettings) throw new Conflict('admin:meaning.in_settings');
    await context.transaction(async (tx) => {
      const changed = await tx.db.run(
        sql`UPDATE site_settings SET search_by_meaning = ${on} WHERE search_by_meaning <> ${on}`,
      );
      if (changed) await recordAudit(tx, 'site.settings', { search_by_meaning: on });
      await tx.live.publish(tx.db, MEANING_CHOICE);
    });
    await meaning.readChoice();
    return readStatus(context);
  },
});
