import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { browse, chromiumPath, see, visit } from '../support/browser.js';
import { ownSite } from '../support/index.js';
import { root } from '../support/programs.js';
import { FORMS, type Cast, type Story } from './every-form.js';

const WITH_FIELDS = /<\/(Form|Confirm)>|<form\s[^>]*method="POST"/gi;

test('every form in the source has its entry in every-form.ts', () => {
  const source = join(root, 'web/src');
  const found = readdirSync(source, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.svelte') && !file.startsWith('lib/forms/'))
    .map((file) => {
      const text = readFileSync(join(source, file), 'utf8').replaceAll('</form>', '');
      return [file.replace('.svelte', ''), text.match(WITH_FIELDS)?.length];
    })
    .filter(([, count]) => count);
  const listed = Object.entries(FORMS).map(([file, forms]) => [file, forms.length]);
  expect(Object.fromEntries(listed)).toEqual(Object.fromEntries(found));
});

const selectorOf = (key: string) =>
  key.replace(
    /^([^=]+)(?:=(.*))?$/,
    (_, name, value) => `[name="${name}"]${value ? `[value="${value}"]` : ''}`,
  );

async function unfolded(page, { form = '', mine }: Story) {
  const fields = Object.keys(mine).map((key) => `:has(${selectorOf(key)}:not([type=hidden]))`);
  await page
    .locator('main details:not(.menu)')
    .evaluateAll((all) => all.forEach((fold) => (fold.open = true)));
  return page.locator(`main form${form}${fields.join('')}`);
}

async function enter(field, value: string | boolean) {
  if (typeof value === 'boolean') await field.setChecked(value);
  else if (await field.evaluate((element) => element.matches('select'))) await field.selectOption(value);
  else await field.fill(value);
}

async function save(page, story: Story) {
  const form = await unfolded(page, story);
  const answered = page.waitForResponse((response) => 'x-sveltekit-action' in response.request().headers());
  await form.locator('button:not([type])').first().click();
  // Only a redirect leaves the page, and the browser then forgets the answer.
  const answer = await (await answered).json().catch((error) => {
    expect(error.message).toContain('No resource with given identifier found');
    return { type: 'redirect' };
  });
  expect(answer).toMatchObject({ type: expect.stringMatching(/success|redirect/) });
  await page.locator('form[aria-busy]').waitFor({ state: 'detached' });
}

const stories = Object.entries(FORMS).flatMap(([file, forms]) =>
  forms.flat().flatMap((tell, index) => (tell ? [{ name: `${file} ${index + 1}`, tell }] : [])),
);

describe.skipIf(!chromiumPath)(
  'beside a colleague, a second tab and an old draft, only what was changed is saved',
  () => {
    // Its own, as the stories change the site's settings.
    const site = ownSite({
      env: { STOA_OUTBOUND_ALLOWED_NETWORKS: '127.0.0.0/8', MAIL_IN_ADDRESS: 'forum@example.com' },
    });
    let cast: Cast;
    beforeAll(async () => {
      cast = { site, me: await site.admin(), other: await site.admin() };
    });

    test.each(stories)('$name', async ({ tell }) => {
      const story = await tell(cast);
      const first = await browse(cast.me, story.path);
      const form = await unfolded(first, story);
      for (const [key, value] of Object.entries(story.mine))
        await enter(form.locator(selectorOf(key)), value);
      const second = await first.context().newPage();
      await visit(second, story.path);

      await story.colleague?.();
      if ((await form.locator('textarea').count()) > 0) {
        await visit(first, story.path);
        await unfolded(first, story);
        await see(first, 'Your draft is back.');
      }
      await save(first, story);
      expect(await story.stored()).toMatchObject(story.both);

      await second.getByText('Your draft is back.').waitFor({ state: 'detached' });
      if (!story.once) await save(second, story);
      expect(await story.stored()).toMatchObject(story.both);
      expect(await second.evaluate(() => Object.keys(localStorage))).toEqual([]);
    });
  },
);
