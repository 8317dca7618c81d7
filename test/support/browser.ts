import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, type Browser, type Page } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { keyboardFaults } from './keyboard.js';
import type { Person } from './person.js';
import { onPath, program, root } from './programs.js';

/** For `describe.skipIf(!chromiumPath)`. */
export const chromiumPath =
  process.env.CHROMIUM ??
  // It opens no window for each context, and so costs far less.
  onPath('chromium-headless-shell') ??
  onPath('chromium-browser') ??
  onPath('google-chrome') ??
  program('chromium', 'Install it (apt-get install chromium-headless-shell), or give its path in CHROMIUM.');

// Fewer processes, as each page's messages then cross fewer of them.
const FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--in-process-gpu',
  '--enable-features=NetworkServiceInProcess2',
];
const DESKTOP = { width: 1280, height: 800 };
const PHONE = { width: 360, height: 740 };
// The rules whose result depends on the colour scheme, or on what a narrow screen hides and crowds.
const RULES_OF_LOOK = [
  'color-contrast',
  'link-in-text-block',
  'scrollable-region-focusable',
  'button-name',
  'link-name',
  'summary-name',
  'label',
  'page-has-heading-one',
];
const FRAME = ['#stoa-app > header', '#stoa-app > footer'];
// What a writer types into the rich editor is theirs, whatever the order of its headings.
const TYPED = '[contenteditable] > *';
const AXE = readFileSync(join(root, 'node_modules/axe-core/axe.min.js'), 'utf8');
const WAIT_MS = 45_000;

// One for each worker, whose end closes it.
let browser: Promise<Browser> | undefined;

const scriptless = new WeakSet<Page>();

export interface BrowserOptions {
  locale?: string;
  javaScript?: boolean;
  /** Leaves a member with the rich editor. Otherwise they have chosen Markdown, whose box takes `fill`. */
  rich?: boolean;
  /** For a site behind a proxy with a certificate of the test's own. */
  ignoreHTTPSErrors?: boolean;
}

/**
 * A browser of this person's own, signed in if they are, for the running test. The test fails if a page throws,
 * lacks a message, or does something that the Content-Security-Policy refuses, such as asking a third party.
 */
export async function browse(person: Person, path?: string, options: BrowserOptions = {}) {
  const { locale = 'en', javaScript = true, ignoreHTTPSErrors } = options;
  if (person.id && !options.rich)
    await person.site.sql(
      'INSERT INTO markdown_writers SELECT id FROM users WHERE id = $1 ON CONFLICT DO NOTHING',
      [person.id],
    );
  browser ??= chromium.launch({ executablePath: chromiumPath, args: FLAGS });
  const context = await (
    await browser
  ).newContext({
    baseURL: person.site.origin,
    locale: { en: 'en-US', zh: 'zh-CN' }[locale] ?? locale,
    javaScriptEnabled: javaScript,
    viewport: DESKTOP,
    reducedMotion: 'reduce',
    permissions: ['clipboard-read', 'clipboard-write'],
    ignoreHTTPSErrors,
  });
  context.setDefaultTimeout(WAIT_MS);
  const [name, value] = person.cookie.split('=');
  if (value) await context.addCookies([{ name, value, url: person.site.origin }]);

  const faults: string[] = [];
  context.on('weberror', (fault) => faults.push(String(fault.error())));
  context.on('console', (message) => {
    if (/Content Security Policy|has no message|hydration_/.test(message.text())) faults.push(message.text());
  });
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  }, WAIT_MS);

  const page = await context.newPage();
  if (!javaScript) scriptless.add(page);
  if (path) await visit(page, path);
  return page;
}

/** Opens a page and waits until its scripts have taken over. */
export async function visit(page: Page, path: string) {
  const response = await page.goto(path);
  await hydrated(page);
  return response;
}

export async function hydrated(page: Page) {
  if (!scriptless.has(page)) await page.locator('html[data-hydrated]').waitFor({ state: 'attached' });
}

/** Waits until this text is on show. */
export const see = (page: Page, text: string | RegExp) =>
  page.getByText(text).filter({ visible: true }).first().waitFor();

async function violations(page: Page, exclude: string[], runOnly?: string[]) {
  const options = JSON.stringify({ resultTypes: ['violations'], preload: false, runOnly });
  return page.evaluate<
    string[]
  >(`axe.run(${JSON.stringify({ exclude: [...exclude, TYPED] })}, ${options}).then(({ violations }) =>
    violations.flatMap(({ id, nodes }) => nodes.map((node) => id + ': ' + node.html + ' ' + node.failureSummary)))`);
}

const audited = new Set<string>();
const isNew = (subject: string) => !audited.has(subject) && Boolean(audited.add(subject));

/**
 * Checks the page as it stands: that nothing scrolls sideways on a phone or a desktop; with axe-core, in the dark
 * on the one and in the light on the other; and that Tab reaches every control. The last two are done once for
 * `name-en` and `name-zh`, and once for each kind of header. With SCREENSHOTS naming a folder, both views are saved.
 */
export async function audit(page: Page, name?: string) {
  await hydrated(page);
  const inDepth = !name || isNew(`${expect.getState().testPath} ${name.replace(/-(en|zh|de|ja)$/, '')}`);
  const frame = await page.locator(FRAME[0]).locator('*').count();
  const exclude = inDepth && isNew(`frame of ${frame}`) ? [] : FRAME;
  if (inDepth) await page.evaluate(`window.axe || (() => { ${AXE} })(); null`);
  const views = [
    { view: 'phone', size: PHONE, colorScheme: 'dark', rules: RULES_OF_LOOK },
    { view: 'desktop', size: DESKTOP, colorScheme: 'light', rules: undefined },
  ] as const;
  for (const { view, size, colorScheme, rules } of views) {
    await Promise.all([page.setViewportSize(size), page.emulateMedia({ colorScheme })]);
    if (inDepth) expect(await violations(page, exclude, rules), `${page.url()} on a ${view}`).toEqual([]);
    if (name) await screenshot(page, `${name}-${view}`);
    const overflow = await page.evaluate(
      () => document.documentElement.scrollWidth - document.documentElement.clientWidth,
    );
    expect(overflow, `${page.url()} scrolls sideways on a ${view}`).toBeLessThanOrEqual(0);
  }
  if (inDepth && !scriptless.has(page))
    expect(
      await keyboardFaults(page, exclude.length > 0 ? 'main' : 'body'),
      `${page.url()} by keyboard`,
    ).toEqual([]);
}

export async function screenshot(page: Page, name: string) {
  const folder = process.env.SCREENSHOTS;
  if (!folder) return;
  mkdirSync(folder, { recursive: true });
  await page.screenshot({ path: join(folder, `${name}.png`), fullPage: true });
}
