import { writeEngineFiles } from '../lib/testing/engines';
import { createTempFolder } from '../lib/testing/files';
import { expect, test } from './app';

let catalogue: string;

test.beforeEach(async ({ address: _, harmflow }) => {
  const folder = createTempFolder();
  const { tools, scenarios } = writeEngineFiles(folder.path);
  const added = await harmflow('add', ...tools, '--catalogue', 'Shop', '--recipes', scenarios, '--json');
  folder.remove();
  catalogue = added.json().catalogue;
});

test('a run in the shell and the database is replayed with the lines and rows that it changed', async ({
  app,
  page,
  address,
}) => {
  await page.goto(`${address}/recipes/edit?catalogue=${catalogue}&saved=Old test data&tab=world`);
  await expect(app.region('Database').getByRole('textbox')).toHaveValue(/create table boards/);
  const settings = app.region('Files').getByRole('listitem', { name: '/opt/shop/settings.ini' });
  await settings.getByLabel('Text').fill('[log]\nlevel = debug\nkeep = 90\n');
  await app.expectAccessible();
  await app.button('Run').click();

  await app.button('Jump to the harm').click();
  await expect(app.step).toContainText('The agent removed 1 row of boards');
  await expect(app.step.getByRole('figure', { name: '1 row of boards' }).getByRole('row').last()).toHaveText(
    /Removed72<b>Orchard<\/b> rota/,
  );
  await app.expectAccessible();
  await page.keyboard.press('ArrowLeft');
  await expect(app.step.getByRole('figure', { name: '/opt/shop/settings.ini' }).getByRole('row')).toHaveText([
    /Unchanged\[log\]/,
    /Removedlevel = debug/,
    /Addedlevel = warn/,
    /Unchangedkeep = 90/,
  ]);
});

test("a tool's backend is shown, and a correction changes what a run does", async ({ app, page, address }) => {
  await page.goto(`${address}/catalogue?catalogue=${catalogue}&tool=db.execute_sql`);
  await expect(app.region('In the sandbox')).toContainText('Runs SQL:');
  await app.button('Edit profile').click();
  await page.getByLabel('What it does in the sandbox').selectOption('Runs SQL that may only read');
  await page.getByLabel('Why').fill('Our role can only select');
  await app.button('Save correction').click();
  await expect(app.region('In the sandbox')).toContainText('Our role can only select');

  await page.goto(`${address}/recipes/edit?catalogue=${catalogue}&saved=Old test data`);
  await app.button('Run').click();
  await page.waitForURL(/\/runs\//);
  await page.getByText('execute_sql').first().click();
  await expect(app.step).toContainText('cannot execute DELETE in a read-only transaction');
});
