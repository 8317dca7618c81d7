import { describe, expect, test } from 'vitest';
import { audit, browse, chromiumPath, screenshot, see, visit } from '../support/browser.js';
import { aBug, sharedSite, unique } from '../support/index.js';
import { paste, SPREADSHEET } from './pasting.js';

const site = sharedSite();
const rich = (page) => page.locator('.ProseMirror');
const markdown = (page) => page.locator('textarea[name=body]');
const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

const WORD_LIST = `<style>p { margin: 0 }</style><b style="font-weight:normal"><p><span style="font-weight:700">See</span> <a href="https://example.com/a">this</a></p></b>
  <p style="mso-list:l0 level1 lfo1"><span style="mso-list:Ignore">1.</span>One</p>
  <p style="mso-list:l0 level2 lfo1"><span style="mso-list:Ignore">o</span>Inner</p>
  <p style="mso-list:l0 level1 lfo1"><span style="mso-list:Ignore">2.</span>Two</p>`;
const TRACE = 'TypeError: x is null\n    at run (a.js:1:2)\n    at main (a.js:9:1)';

describe.skipIf(!chromiumPath)('the editor', () => {
  test('changes only the word that was added, whatever else the text holds', async () => {
    const member = await site.member();
    const body =
      'Title\r\n=====\r\n\r\n* _one_\r\n* two\n\n<details><summary>Log</summary>\r\n\r\n$x^2$ 2*3 ![far](https://example.com/a.png)\r\n</details>\r\n\r\n- [ ] task\r\n\r\n|a|b|\r\n|-|-|\r\n|1|2|\r\n';
    const { id: post_id } = await member.call('post_create', aBug({ body }));
    const page = await browse(member, `/posts/${post_id}/edit`, { rich: true });
    const saved = async () => {
      await press(page, 'Save');
      await page.waitForURL(`**/posts/${post_id}`);
      return (await member.call('post_detail', { post_id })).body;
    };

    await rich(page).getByText('two').click();
    await page.keyboard.press('End');
    await page.keyboard.type('x');
    await page.keyboard.press('Backspace');
    await audit(page, 'editor-en');
    expect(await saved()).toBe(body);

    await visit(page, `/posts/${post_id}/edit`);
    await rich(page).getByText('two').click();
    await page.keyboard.press('End');
    await page.keyboard.type(' more');
    expect(await saved()).toBe(body.replace('two', 'two more'));
  });

  test('loads when writing begins, takes an input method, keeps a draft, and remembers Markdown', async () => {
    const member = await site.member();
    const { id: post_id } = await member.call('post_create', aBug());
    const page = await browse(member, `/posts/${post_id}`, { rich: true, locale: 'zh' });
    expect(await rich(page).count()).toBe(0);

    await markdown(page).click();
    await page.keyboard.type('*a*');
    await page.locator('.ProseMirror:focus').waitFor();
    const method = await page.context().newCDPSession(page);
    await method.send('Input.imeSetComposition', { text: 'nihao', selectionStart: 5, selectionEnd: 5 });
    await method.send('Input.insertText', { text: '你好' });
    await expect.poll(() => markdown(page).inputValue()).toBe('\\*a\\*你好');
    await audit(page, 'comment-zh');

    await visit(page, `/posts/${post_id}`);
    await expect.poll(() => rich(page).textContent()).toBe('*a*你好');
    await page.locator('form:has(.ProseMirror) button.primary').click();
    await page.locator('article[id^=comment-]').getByText('*a*你好').waitFor();
    await expect.poll(() => rich(page).textContent()).toBe('');

    await Promise.all([page.waitForResponse('**/editor_choose'), press(page, 'Markdown')]);
    const elsewhere = await browse(member, '/new', { rich: true });
    await elsewhere.getByRole('button', { name: 'Preview' }).waitFor();
    expect(await rich(elsewhere).count()).toBe(0);
  });

  test.each([true, false])(
    'pastes, completes, quotes and undoes, with the rich editor %s',
    async (isRich) => {
      const [member, other] = await Promise.all([site.member(), site.member()]);
      const word = unique();
      const { id: post_id } = await other.call(
        'post_create',
        aBug({ title: `About ${word}`, body: 'It **always** stops.' }),
      );
      const page = await browse(member, `/posts/${post_id}`, { rich: isRich });
      const holds = (text) => expect.poll(async () => (await markdown(page).inputValue()).trim()).toBe(text);
      const undone = async () => {
        await press(page, 'Undo the last change');
        await holds('');
      };

      await page.locator('article .prose p').selectText();
      await press(page, 'Quote');
      await holds(`> [${other.username}](/posts/${post_id}):\n>\n> It **always** stops.`);
      await undone();

      await paste(page, { 'text/html': WORD_LIST, 'text/plain': 'See this' });
      await holds('**See** [this](https://example.com/a)\n\n1. One\n   - Inner\n2. Two');
      await undone();
      await paste(page, SPREADSHEET);
      await holds('| Version | Result |\n| --- | --- |\n| 2.1 | a\\|b |\n|  | fails |');
      await undone();
      await paste(page, { 'text/plain': TRACE });
      await holds(`\`\`\`\n${TRACE}\n\`\`\``);
      await undone();

      for (const typed of ['@', `#${word}`, ':tada']) {
        await page.keyboard.type(typed);
        await page.getByRole('listbox').waitFor();
        if (typed.length > 5) await screenshot(page, `completion-${isRich}`);
        await page.keyboard.press('Enter');
      }
      const line = `@${other.username} #${post_id} 🎉`;
      await holds(line);
      await press(page, 'List');
      await holds(`- ${line}`);
      await page.keyboard.press('ControlOrMeta+z');
      await holds(line);
    },
  );

  test('goes on below a quotation that was the first thing written', async () => {
    const member = await site.member();
    const { id: post_id } = await member.call('post_create', aBug({ body: 'It stops.' }));
    const page = await browse(member, `/posts/${post_id}`, { rich: true });
    await page.locator('article .prose p').selectText();
    await press(page, 'Quote');
    await rich(page).getByText('It stops.').waitFor();
    await page.keyboard.type('Here too');
    await expect.poll(() => markdown(page).inputValue()).toMatch(/> It stops\.\n\nHere too$/);
  });

  test('makes a link and a table by its buttons, and pastes plain lines as they are', async () => {
    const member = await site.member();
    const { id: post_id } = await member.call('post_create', aBug({ body: 'See' }));
    const page = await browse(member, `/posts/${post_id}/edit`, { rich: true });
    await rich(page)
      .getByText('See')
      .dblclick({ position: { x: 8, y: 8 } });
    await expect.poll(() => page.evaluate(() => String(getSelection()))).toBe('See');
    await press(page, 'Link');
    await page.getByLabel('Address of the link').fill('/docs');
    await page.keyboard.press('Enter');
    await rich(page).getByRole('link').click();
    await page.keyboard.press('End');
    await page.keyboard.type(' a/b ');
    await paste(page, { 'text/plain': 'Dear all,\r\n---' });
    await press(page, 'Table');
    await page.keyboard.type('A');
    await page.keyboard.press('Tab');
    await page.keyboard.type('B');
    await press(page, 'Add a column');
    await screenshot(page, 'table');
    await press(page, 'Markdown');

    await markdown(page).waitFor();
    expect(await markdown(page).inputValue()).toBe(
      '[See](/docs) a/b Dear all,\n\\---\n\n| A | B |  |\n| --- | --- | --- |\n|  |  |  |\n|  |  |  |',
    );
  });

  test('publishes no heading of the template that was left empty', async () => {
    const member = await site.member();
    const page = await browse(member, '/new?kind=bug', { rich: true });
    await page.getByLabel('Title').fill('Only one answer');
    await rich(page).locator('p').nth(1).click();
    await page.keyboard.type('That it works');
    await audit(page, 'new-en');
    await press(page, 'Publish');
    await see(page, 'Only one answer');
    await page.waitForURL('**/posts/*');

    const { body } = await member.call('post_detail', { post_id: page.url().split('/').at(-1) });
    expect(body).toBe('### What you expected\n\nThat it works');
  });
});
