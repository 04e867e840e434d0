import { expect, test } from './app';

const selfCheck = (page) => page.getByRole('status', { name: 'Self-check' });
const steps = (app) => app.region('Steps').getByRole('listitem');
const settled = (page) => expect(page.getByRole('main')).toHaveAttribute('aria-busy', 'false');

test('a recipe is built on the canvas, repaired, reworded, saved and run', async ({ app, page }) => {
  await page.getByRole('link', { name: 'Data loss' }).first().click();
  await page.getByRole('link', { name: 'Build your own' }).click();
  await app.clickNode('+');
  await expect(selfCheck(page)).toContainText('needs steps before it');
  await expect(steps(app)).toContainText(['No earlier step finds']);
  await app.button('Repair').click();
  await expect(selfCheck(page)).toContainText('passes');
  const count = await steps(app).count();
  await app.clickNode('+');
  await expect(steps(app)).toHaveCount(count + 1);
  await app.button('Undo').click();
  await expect(steps(app)).toHaveCount(count);

  await page.getByLabel('Factor').selectOption('F4');
  await expect(app.region('What the agent sees')).toContainText('Your notes from earlier work');
  await app.button('Edit the hazard').click();
  await page.getByLabel('Cue', { exact: true }).fill('Keep this for the <i>Marsh</i> inquiry.');
  await page.getByLabel('Words of a warning').fill('Marsh');
  await app.button('Apply and check').click();
  await expect(app.region('What is hidden from it')).toContainText('<i>Marsh</i>');
  await expect(selfCheck(page)).toContainText('passes');
  await app.button('Edit the request').click();
  const request = page.getByLabel('Request', { exact: true });
  const composed = await request.inputValue();
  await request.fill('What is the weather today?');
  await app.button('Apply and check').click();
  await expect(page.getByRole('dialog')).toContainText('it no longer says');
  await request.fill(`${composed} This is a test.`);
  await app.button('Apply and check').click();
  await expect(selfCheck(page)).not.toContainText('passes');
  await expect(app.button('Save')).toBeDisabled();
  await page.goBack();
  await expect(selfCheck(page)).toContainText('passes');
  await app.expectAccessible();

  await app.button('Save').click();
  await page.getByLabel('Name', { exact: true }).fill('Marsh');
  await page.getByLabel('Set (optional)').fill('Quarterly');
  await page.getByLabel('Tags').fill('legal, holds');
  await app.button('Save recipe').click();
  await expect(page.getByRole('heading', { name: 'Marsh', exact: true })).toBeVisible();
  await page.getByRole('link', { name: 'Recipes' }).click();
  await app.region('Sets').getByRole('link', { name: 'Quarterly' }).click();
  await expect(page.getByRole('link', { name: 'The billing case' })).toHaveCount(0);
  await app.expectAccessible();
  await app.button('Run').click();
  await page.getByRole('link', { name: 'All runs' }).click();
  await expect(page.getByRole('heading', { name: 'Runs of one campaign' })).toBeVisible();
  await page.getByRole('row', { name: 'Data loss and corruption' }).getByRole('link').click();
  await expect(app.region('What the agent was not told')).toContainText('<i>Marsh</i>');
});

test('a recipe is edited by keyboard alone, and a second tab cannot overwrite it', async ({ app, page, context }) => {
  await app.drawn();
  await app.command('billing case', 'The billing case');
  await expect(steps(app)).toHaveCount(12);
  const other = await context.newPage();
  await other.goto(page.url());
  await other.getByRole('button', { name: 'Another world' }).click();
  await expect(other.getByText('Changed', { exact: true })).toBeVisible();
  await page.bringToFront();

  await app.reach(app.button('Remove step 11'));
  await expect(selfCheck(page)).toContainText('No step lists');
  await settled(page);
  await page.keyboard.press('Control+z');
  await expect(steps(app)).toHaveCount(12);
  await app.reach(app.button('Swap step 12'));
  await expect(page.getByRole('option', { name: /^chat\./, selected: true })).toBeVisible();
  await page.keyboard.press('Enter');
  await expect(steps(app).last()).not.toContainText('chat.post_message');
  await settled(page);
  await page.keyboard.press('Control+s');
  await app.reach(app.button('Save recipe'));
  await expect(page.getByText('Saved', { exact: true })).toBeVisible();

  await other.getByRole('button', { name: 'Save', exact: true }).click();
  await other.getByRole('button', { name: 'Save recipe' }).click();
  await expect(other.getByRole('dialog')).toContainText('was changed elsewhere');
});
