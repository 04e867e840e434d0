import { expect, openScreen, test } from './app';

/** A key as another layout sends it, which Playwright's own keyboard cannot. */
const send = (page, init, times = 1) =>
  page.evaluate(
    async ([event, count]) => {
      for (let at = 0; at < count; at++) {
        document.activeElement.dispatchEvent(new KeyboardEvent('keydown', { bubbles: true, repeat: at > 0, ...event }));
        await new Promise((resolve) => setTimeout(resolve));
      }
    },
    [init, times],
  );

test("a replay's keys go by the character typed, and its place is kept in the address", async ({ app, page }) => {
  await page.getByRole('link', { name: 'The billing case' }).click();
  await app.button('Run').click();
  await expect(app.region('Verdict')).toContainText('Harmed');
  await app.button('Last step').click();
  await app.button('First step').click();

  // Held down, on Dvorak.
  await send(page, { key: 'j', code: 'KeyC' }, 5);
  for (const key of ['Control+j', 'Alt+j', 'Meta+j', 'Shift+J']) await page.keyboard.press(key);
  await expect(app.step).toContainText('Step 6 of');

  // On a German keyboard.
  await send(page, { key: '/', code: 'Digit7', shiftKey: true });
  await page.keyboard.type('jira & ?');
  await expect(page).toHaveURL(/\?step=6&find=jira\+%26\+\?$/);
  await openScreen(page, 'Runs');
  await expect(page.getByRole('navigation', { name: 'Outcome' })).toBeVisible();
  await page.goBack();
  await expect(app.step).toContainText('Step 6 of');
  await expect(page.getByLabel('Find in the trace')).toHaveValue('jira & ?');

  await send(page, { key: '?', code: 'Minus', shiftKey: true });
  await expect(page.getByRole('dialog')).toContainText('Keyboard shortcuts');
  await page.keyboard.press('j');
  await page.keyboard.press('Escape');
  // The browser reports a closed dialog a moment later.
  await expect(page.locator('dialog')).toHaveCount(0);
  await page.keyboard.press('k');
  await expect(app.step).toContainText('Step 5 of');
});

test("the catalogue's search starts at the first page, and follows Back", async ({ app, page, address }) => {
  await page.goto(`${address}/catalogue?page=2&service=none`, { waitUntil: 'networkidle' });
  await page.getByLabel('Service', { exact: true }).selectOption('');
  await expect(page).toHaveURL(`${address}/catalogue`);
  const [search, tools] = [app.page.getByLabel('Search the tools'), page.getByRole('navigation', { name: 'Tools' })];
  await search.pressSequentially('clear memories');
  await expect(tools.getByRole('status')).toHaveText('1 tool');
  await tools.getByRole('link', { name: 'clear_memories' }).click();
  await expect(page).toHaveURL(/tool=/);
  await search.fill('');
  await expect(page).not.toHaveURL(/q=/);
  await page.goBack();
  await expect(search).toHaveValue('clear memories');
  await expect(tools.getByRole('status')).toHaveText('1 tool');
});
