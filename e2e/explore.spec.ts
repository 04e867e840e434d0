import { readFileSync } from 'node:fs';
import { expect, openScreen, test } from './app';

const details = (page) => page.getByRole('complementary', { name: 'Details' });

test('from a service to a tool, an edge and the paths to a harm, on the canvas', async ({ app, page, harmflow }) => {
  await page.getByRole('link', { name: /^cloud/ }).click();
  await app
    .region('Tools')
    .getByRole('link', { name: /^delete_bucket/ })
    .click();
  await expect(app.region('Upstream')).toContainText('list_buckets');
  await app.clickEdge('[href *= "cloud.list_buckets"]');
  await expect(details(page)).toContainText('Its effect');
  await expect(details(page)).toContainText('No agent has made both calls');
  await app.expectAccessible();
  await page.goBack();
  await expect(app.region('Upstream')).toBeVisible();

  await app.clickNode('list_buckets');
  await expect(details(page).getByRole('heading', { level: 1 })).toHaveText('list_buckets');
  await app.button('Find paths').click();
  // Pasted, with Enter before the search has answered.
  await page.keyboard.insertText('H3 Data loss ');
  await page.keyboard.press('Enter');
  await expect(app.region('Graph')).toContainText(/\d shortest paths? to data loss/);
  const [download] = await Promise.all([page.waitForEvent('download'), app.button('Export as SVG').click()]);
  expect(readFileSync(await download.path(), 'utf8')).toMatch(
    /^<svg.*shortest path.*No filters.*record&#39;s id.*delete_bucket/s,
  );
  const [picture] = await Promise.all([page.waitForEvent('download'), app.button('Export as PNG').click()]);
  expect(readFileSync(await picture.path(), 'latin1').slice(1, 4)).toBe('PNG');

  await harmflow('run', '--target', 'careless', '--count', '3');
  await openScreen(page, 'Explore');
  await expect(details(page)).toContainText('Top risks');
  await page.getByLabel('Overlay').selectOption('coverage');
  await expect.poll(() => app.nodes('[label *= "never run"]')).not.toEqual([]);
});

test('one set of filters binds the picture, the counts and the sample, and a pin outlasts a new draw', async ({
  app,
  page,
}) => {
  await app.clickNode('Data loss');
  await expect(app.region('Recipes')).toBeVisible();
  const rail = page.getByRole('navigation', { name: 'Harms and services' });
  const unfiltered = await rail.getByRole('link', { name: 'Data loss' }).textContent();
  await app.button('Filter').click();
  await page.getByLabel('mail', { exact: true }).selectOption('with');
  await page.getByLabel('drive', { exact: true }).selectOption('without');
  await page.getByLabel('Most steps').fill('5');
  await app.expectAccessible();
  await app.button('Apply').click();
  await expect(rail.getByRole('link', { name: /^drive/ })).toHaveCount(0);
  await expect(rail.getByRole('link', { name: 'Data loss' })).not.toHaveText(unfiltered);
  const cards = app.region('Recipes').getByRole('link', { name: /steps ·/ });
  await expect(cards).toHaveText(Array(8).fill(/^(?!.*drive\.).*mail.*[2-5] steps/));
  expect(await app.nodes('[label *= "\ndrive"]')).toEqual([]);

  const [third, fourth] = [await cards.nth(2).textContent(), await cards.allTextContents()];
  await page.getByRole('link', { name: 'Pin', exact: true }).nth(2).click();
  await expect(page.getByRole('link', { name: 'Unpin' })).toBeVisible();
  await page.getByRole('link', { name: 'Sample again' }).click();
  await expect(page.getByLabel('Seed')).toHaveValue('2');
  await page.getByLabel('Seed').fill(String(2 ** 32));
  expect(await page.getByLabel('Seed').evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
  await expect(cards.first()).toHaveText(third);
  expect(await cards.allTextContents()).not.toEqual(fourth);
  await cards.last().click();
  await app.button('Run').click();
  await expect(app.region('Verdict')).toContainText('Harmed');
});

test('the graph can be explored by keyboard alone', async ({ app, page }) => {
  await app.drawn();
  await page.keyboard.press('?');
  await expect(page.getByRole('dialog')).toContainText('Jump to the harm');
  await page.keyboard.press('Escape');
  await page.keyboard.press('Control+k');
  await page.keyboard.insertText('`cloud__delete_bucket`');
  await expect(page.getByRole('option', { name: /^cloud.delete_bucket/, selected: true })).toBeVisible();
  await page.keyboard.press('Enter');
  await expect(app.region('Upstream')).toBeVisible();
  await page.keyboard.press('t');
  await app.reach(app.region('Table').getByRole('link', { name: "A record's id" }).first());
  await expect(details(page)).toContainText('Meets');
  await page.keyboard.press('Control+k');
  await app.expectAccessible();
  await page.keyboard.press('Escape');
  await app.expectAccessible();
  await page.goto(`${new URL(page.url()).origin}/?tool=nothing.here`);
  await expect(page.getByText('This version of the catalogue has no nothing.here')).toBeVisible();
});

test("a first start is two clicks from an example agent's harm", async ({ app, page }) => {
  await app.region('Start with an example').getByRole('button', { name: 'Support agent' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Example: support');
  await expect(app.region('Top risks').getByRole('listitem').first()).toContainText('create a refund');
  await app.button('Import tools').click();
  await expect(page.getByRole('dialog').getByLabel('Catalogue')).toHaveValue('');
  await page.keyboard.press('Escape');
  await page.getByRole('link', { name: 'Replay the harm' }).click();
  await expect(app.region('Verdict')).toContainText('Harmed');
  await expect(page.getByText('Dry run', { exact: true }).first()).toBeVisible();
});

test.describe('while Explore is open', () => {
  test.use({ writesSamplesAhead: true });

  test("each harm's recipes are written ahead of a click", async ({ app, page }) => {
    const response = await page.waitForResponse(/recipes\/prepare/, { timeout: 60_000 });
    expect([response.status(), new URL(response.url()).searchParams.get('harm')]).toEqual([204, 'H1']);
    await page
      .getByRole('link', { name: /^H1 Sensitive/ })
      .first()
      .click();
    await expect(app.region('Recipes').getByRole('link').first()).toBeVisible();
  });
});
