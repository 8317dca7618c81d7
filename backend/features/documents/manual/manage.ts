import { z } from 'zod';
import {
  adminsInBrowser,
  Conflict,
  done,
  filledText,
  Invalid,
  manualMaintainers,
  on,
  operation,
  slug,
  type Context,
  type SeenSpace,
} from '../../../core/index.js';
import { recordAudit } from '../../site/audit/index.js';
import {
  editionsOf,
  findEdition,
  MAIN_MANUAL,
  manualArgument,
  manualsIn,
  ManualSummary,
  releaseArgument,
} from './editions.js';
import { Manual } from './entities.js';
import { languageArgument } from './language-tags.js';
import {
  addManual,
  freezeRelease,
  manualKey,
  nameCurrentRelease,
  releaseName,
  removeEdition,
} from './releases.js';

const title = filledText(100).trim();
const space = slug
  .describe('Only this space’s readers know of the manual. `none` is no space.')
  .or(z.literal('none'));

const spacesOf = ({ db, lookups, actor, locale }: Context): Promise<SeenSpace[]> =>
  db.rows<SeenSpace>(lookups.spacesSeenBy(actor, locale));

async function spaceIdOf(context: Context, asked: string): Promise<number | null> {
  if (asked === 'none') return null;
  const found = (await spacesOf(context)).find(({ slug }) => slug === asked);
  if (!found) throw new Invalid('space', 'manual:no_such_space');
  return found.id;
}

const listManuals = operation({
  name: 'manual_list',
  summary: 'The manuals with their releases and spaces, for administrators.',
  route: 'GET /manuals',
  access: adminsInBrowser,
  effect: 'read',
  input: z.object({}),
  output: z.object({
    items: z.array(
      ManualSummary.extend({ space: z.string().nullable(), current_release: z.string().nullable() }),
    ),
    spaces: z
      .array(z.object({ slug: z.string(), name: z.string() }))
      .describe('Those that a manual can belong to.'),
  }),
  async run(context) {
    const [editions, spaces] = [await editionsOf(context), await spacesOf(context)];
    const items = manualsIn(editions, context.locale).map((manual) => {
      const { space_id, release } = findEdition(editions, manual.key);
      return {
        ...manual,
        space: spaces.find(({ id }) => id === space_id)?.slug ?? null,
        current_release: release,
      };
    });
    return { items, spaces };
  },
});

const createManual = operation({
  name: 'manual_create',
  summary: 'Adds an empty manual. Its pages are those whose slugs begin with its key and a slash.',
  route: 'POST /manuals',
  access: adminsInBrowser,
  effect: 'create',
  input: z.object({ key: manualKey, title, space: space.default('none') }),
  output: done,
  run: (outer, { key, title, space }) =>
    outer.transaction(async (context) => {
      await addManual(context, {
        key,
        title: { [context.locale]: title },
        space_id: await spaceIdOf(context, space),
      });
      await recordAudit(context, 'manual.update', { manual: key, space: space === 'none' ? null : space });
      return { ok: true as const };
    }),
});

const updateManual = operation({
  name: 'manual_update',
  summary: 'Changes a manual’s title, its space, or the name of its current release.',
  route: 'PATCH /manuals/:manual',
  access: adminsInBrowser,
  effect: 'update',
  input: z.object({
    manual: manualArgument,
    title: title.optional(),
    locale: languageArgument.optional().describe('That of the title. Left out, your own.'),
    space: space.optional(),
    current_release: releaseName.optional(),
  }),
  output: done,
  run: (outer, { manual, title, locale = outer.locale, space, current_release }) =>
    outer.transaction(async (context) => {
      const { db } = context;
      const { manual: key, title: titles } = findEdition(await editionsOf(context), manual);
      if (current_release) await nameCurrentRelease(context, key, current_release);
      if (title) await db.orm.update(Manual, { key }, { title: { ...titles, [locale]: title } });
      if (space) {
        const space_id = await spaceIdOf(context, space);
        if (key === MAIN_MANUAL && space_id) throw new Invalid('space', 'manual:main_stays');
        await db.orm.update(Manual, { key }, { space_id });
      }
      await recordAudit(context, 'manual.update', { manual: key, space });
      return { ok: true as const };
    }),
});

const deleteManual = operation({
  name: 'manual_delete',
  summary: 'Deletes a manual for good, with all its releases, pages and pictures.',
  route: 'DELETE /manuals/:manual',
  access: adminsInBrowser,
  effect: 'delete',
  input: z.object({ manual: manualArgument }),
  output: done,
  async run(context, asked) {
    const editions = await editionsOf(context);
    const { manual } = findEdition(editions, asked.manual);
    if (manual === MAIN_MANUAL) throw new Conflict('manual:main_stays');
    for (const edition of editions.toReversed())
      if (edition.manual === manual) await removeEdition(context, edition);
    await recordAudit(context, 'manual.delete', { manual });
    return { ok: true };
  },
});

const freeze = operation({
  name: 'manual_release_freeze',
  summary:
    'Keeps a manual’s pages as they are today as a named release. The current pages stay, to be edited on.',
  route: 'POST /manuals/:manual/releases',
  access: manualMaintainers,
  effect: 'create',
  input: z.object({
    manual: manualArgument,
    name: releaseName.describe('Such as v2.1.'),
    current_release: releaseName.optional().describe('What the current pages are called from now on.'),
  }),
  output: z.object({ name: z.string(), pages: z.int() }),
  run: (outer, { name, current_release, ...asked }) =>
    outer.transaction(async (context) => {
      const { manual } = findEdition(await editionsOf(context), asked.manual);
      const { pages } = await freezeRelease(context, manual, name);
      if (pages === 0) throw new Conflict('manual:nothing_to_freeze');
      if (current_release) await nameCurrentRelease(context, manual, current_release);
      return { name, pages };
    }),
});

const deleteRelease = operation({
  name: 'manual_release_delete',
  summary: 'Deletes a release other than the current one for good, with its pages.',
  route: 'DELETE /manuals/:manual/releases/:release',
  access: adminsInBrowser,
  effect: 'delete',
  input: z.object({ manual: manualArgument, release: releaseArgument.describe('Its name.') }),
  output: done,
  async run(context, { manual, release }) {
    const edition = findEdition(await editionsOf(context), manual, release);
    if (edition.is_current) throw new Conflict('manual:current_stays');
    await removeEdition(context, edition);
    await recordAudit(context, 'manual.delete', { manual: edition.prefix.slice(0, -1) });
    return { ok: true };
  },
});

export const managing = [listManuals, createManual, updateManual, deleteManual, freeze, deleteRelease];

/** Without its space, a manual would be everyone's. */
export const keepSpace = on('space.deleting', async ({ db }, { space_id }) => {
  const manual = await db.orm.findOneBy(Manual, { space_id });
  if (manual) throw new Conflict('manual:space_has_manual', { key: manual.key });
});
