import { createCliRunner, waitForSignInAddress } from '../lib/testing/command';
import { FIXTURE_PATHS } from '../lib/testing/files';
import { startDatabaseRelay } from '../lib/testing/relay';
import { signInWithPrintedAddress } from '../lib/testing/sign-in';
import { findPostgres, startPostgres } from '../scripts/postgres.mjs';
import { expect, openScreen, test } from './app';

test('a campaign, an example run and a catalogue are deleted, each after a question', async ({
  harmflow,
  app,
  page,
  address,
}) => {
  test.slow();
  const { catalogue } = (await harmflow('add', ...FIXTURE_PATHS, '--catalogue', 'Support', '--json')).json();
  const run = async () =>
    (await harmflow('run', '--catalogue', 'Support', '--target', 'careless', '--count', '3', '--json')).json();
  const [{ campaign }] = [await run(), await run()];
  const dialog = page.getByRole('dialog');

  await page.goto(`${address}/campaigns/${campaign}`);
  await app.button('Delete').click();
  await expect(dialog).toContainText('This deletes 3 runs');
  await app.expectAccessible();
  await page.keyboard.press('Escape');
  await page.reload();
  await app.button('Delete').click();
  await app.button('Delete for good').click();
  await page.waitForURL(`${address}/campaigns`);
  expect((await page.goto(`${address}/campaigns/${campaign}`)).status()).toBe(404);

  await page.goto(`${address}/catalogue?catalogue=${catalogue}`);
  await app.button('Delete').click();
  await expect(dialog).toContainText('"Support", with 1 version, 0 saved recipes, 0 policies, 1 campaign and 3 runs');
  await app.button('Delete for good').click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Built-in services');
  await expect(page.getByLabel('Catalogue', { exact: true }).getByRole('option')).toHaveCount(1);
  await expect(app.button('Delete')).toHaveCount(0);

  await openScreen(page, 'Examples');
  await app.button('Open the office agent').click();
  await expect(page.getByRole('link', { name: 'Replay the harm' })).toBeVisible();
  await page.goto(`${address}/review`);
  const examples = await page.getByLabel('Campaign').getByRole('option').last().getAttribute('value');
  await page.goto(`${address}/runs?campaign=${examples}`);
  await app.button('Delete').click();
  await app.button('Delete for good').click();
  await expect(page.getByText('No runs yet')).toBeVisible();
});

async function serving(page, options, use) {
  const server = createCliRunner(options)('--port', '0');
  try {
    const { address, admit } = await signInWithPrintedAddress(await waitForSignInAddress(server));
    await admit(page.context());
    await use(address);
  } finally {
    server.kill('SIGKILL');
  }
  return server;
}

test('a full disk is named on the page, and the runs so far can still be read', async ({ env, page }) => {
  const { stderr } = await serving(page, { home: env.HARMFLOW_HOME, fileLimit: 4e6 }, async (address) => {
    await page.goto(`${address}/campaigns/new`);
    await expect(page.getByRole('region', { name: 'Estimate' })).toContainText('Runs250');
    await page.getByRole('button', { name: 'Start', exact: true }).click();
    await expect(page.getByText(/There is no room to write to .*harmflow\.db/).first()).toBeVisible({
      timeout: 60_000,
    });
    await expect(page.getByRole('region', { name: 'Rates' })).toContainText('100.0%');
  });
  expect(stderr).not.toMatch(/^\s+at /m);
});

test('a database that has gone is named on the page, which works again when it is back', async ({ env, page }) => {
  test.skip(!findPostgres(), 'PostgreSQL is not installed');
  const postgres = await startPostgres();
  const relay = await startDatabaseRelay(postgres.url);
  try {
    const { stdout, stderr } = await serving(
      page,
      { home: env.HARMFLOW_HOME, postgresUrl: relay.url },
      async (address) => {
        relay.cut();
        await page.goto(`${address}/runs`);
        await expect(page.getByRole('main')).toContainText('The database in DATABASE_URL cannot be reached');
        expect(await page.content()).not.toContain('hunter2');
        await relay.mend();
        await page.getByRole('button', { name: 'Try again' }).click();
        await expect(page.getByRole('heading', { level: 1 })).toHaveText('Runs');
      },
    );
    expect(stdout + stderr).not.toContain('hunter2');
  } finally {
    relay.cut();
    postgres.stop();
  }
});
