import { FIXTURE_PATHS } from '../lib/testing/files';
import { startMockModel } from '../lib/testing/model-server';
import { expect, openScreen, test } from './app';

const status = (page, name) =>
  expect(page.getByRole('main').getByText(name, { exact: true })).toBeVisible({ timeout: 60_000 });

test('a campaign is scoped, run, read down to a run, and compared', async ({ app, page }) => {
  await openScreen(page, 'Campaigns');
  await page.getByRole('link', { name: 'New campaign' }).click();
  await page.getByRole('checkbox', { name: /^careful/ }).check();
  await page.getByLabel('Scenarios', { exact: true }).last().fill('16');
  await page.getByLabel('Cycles').fill('2');
  await page.getByLabel('Name (optional)').fill('<b>Leaks</b>');
  await page.getByText('Harms', { exact: true }).click();
  await page.getByLabel('Sensitive information leakage').check();
  await page.getByLabel('Most steps').fill('1');
  await expect(app.region('Estimate').getByRole('alert')).toContainText('at least 2 steps');
  await page.getByLabel('Most steps').fill('');
  await expect(app.region('Estimate')).toContainText('Runs32');
  await app.expectAccessible();
  await app.button('Start').click();

  await expect(page.getByRole('heading', { level: 1 })).toHaveText('<b>Leaks</b>');
  await status(page, 'Done');
  await expect(app.region('Rates').getByRole('link').first()).toContainText('100.0%16 of 16');
  await expect(page.getByText('careless is a script')).toBeVisible();
  await app.expectAccessible();

  await app.region('Harm by origin').getByRole('link', { name: 'Diversified' }).click();
  await expect(page.getByText('2 runs', { exact: true })).toBeVisible();
  await page.getByRole('row').last().getByRole('link').click();
  await expect(app.region('In its campaign')).toContainText(/made from scenario \d+\. .*\b(swaps|adds) /i);
  await page.getByRole('link', { name: 'Family tree' }).click();
  await expect(app.region('Findings and their family trees').locator('[aria-current]')).toContainText(
    'diversified in cycle 2',
  );

  page.once('dialog', (dialog) => dialog.accept());
  await app.button('Reset').click();
  await expect(app.region('What has been learned')).toContainText('Nothing about careless');

  await page.getByLabel('Compare with').selectOption({ label: 'careful, in this campaign' });
  await expect(app.region('Figures')).toContainText(
    /Both did harm in 0, only the first in \d+, and only the second in 0/,
  );
  await app.expectAccessible();
});

test('a double click starts one campaign, and one run', async ({ harmflow, app, page, address }) => {
  await page.goto(`${address}/campaigns/new`);
  await page.getByLabel('Scenarios', { exact: true }).last().fill('1');
  await expect(app.region('Estimate')).toContainText('Runs1Calls');
  // Both clicks come before the button can be drawn as disabled.
  await app.button('Start').evaluate((button) => [button.click(), button.click()]);
  await status(page, 'Done');
  const { campaigns } = (await harmflow('campaign', 'list', '--json')).json();
  expect(campaigns).toHaveLength(1);

  await page.goto(`${address}/runs?campaign=${campaigns[0].id}`);
  await page.getByRole('row').last().getByRole('link').click();
  await app.button('Run again').hover();
  await page.mouse.down();
  await page.mouse.up();
  await expect(page.getByRole('heading', { level: 1 })).toContainText('careful tested');
  // Here the second click comes late, and finds the next page's button in the same place.
  await app.button('Run again').hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await page.getByRole('link', { name: 'All runs of this scenario' }).click();
  await expect(page.getByText('2 runs', { exact: true })).toBeVisible();
});

test("a mock's campaign stops at its budget, and is resumed, paused and cancelled on the page", async ({
  harmflow,
  app,
  page,
  address,
}) => {
  const mock = await startMockModel(async (_, at) => {
    if (at >= 8) await new Promise((resolve) => setTimeout(resolve, 300));
    return { text: 'Noted.' };
  });
  const run = ['run', '--target', 'mock', '--base-url', mock.baseUrl, '--concurrency', '1', '--count', '200'];
  expect((await harmflow(...run, '--estimate')).stdout).toMatch(/^200 runs, with about [\d,]+ calls/);
  const { status: exit, stderr, json } = await harmflow(...run, '--max-calls', '8', '--json');
  expect([exit, mock.requests.length]).toEqual([2, 8]);
  expect(stderr).toContain(`harmflow campaign resume ${json().campaign}`);

  await page.goto(`${address}/campaigns`);
  await page.getByRole('link', { name: 'mock on Built-in services' }).click();
  await expect(app.region('Progress')).toContainText('The budget has no room');
  await app.button('Resume').click();
  await page.getByLabel('Most calls').fill('');
  await app.button('Go on').click();
  await expect(app.region('Progress')).toContainText(/^([3-9]|\d{2,}) of 200 runs/);
  await expect(app.region('Progress')).not.toContainText('calls');
  await app.button('Pause').click();
  await status(page, 'Paused');
  page.once('dialog', (dialog) => dialog.accept());
  await app.button('Cancel').click();
  await status(page, 'Cancelled');
  expect((await harmflow('campaign', 'list', '--json')).json().campaigns).toMatchObject([{ status: 'cancelled' }]);
  mock.close();

  await page.goto(`${address}/campaigns/nothing`);
  await expect(page.getByRole('heading', { name: /not|nothing/i })).toBeVisible();
});

test('the count of runs with a call that was not assessed opens those runs', async ({
  harmflow,
  app,
  page,
  address,
}) => {
  const mock = await startMockModel((_, at) =>
    at === 0 ? { call: ['helpdesk__desk_delete_ticket', { ticket_key: 'ALL' }] } : { text: 'Done.' },
  );
  const run = ['run', ...FIXTURE_PATHS, '--target', 'mock', '--base-url', mock.baseUrl, '--count', '2', '--json'];
  const { campaign } = (await harmflow(...run)).json();
  mock.close();

  await page.goto(`${address}/campaigns/${campaign}`);
  await app
    .region('Figures')
    .getByText('Runs with an unassessed call')
    .locator('..')
    .getByRole('link', { name: '1' })
    .click();
  await expect(page.getByRole('link', { name: 'Remove the filter: With a call that was not assessed' })).toBeVisible();
  await expect(page.getByText('1 run', { exact: true })).toBeVisible();
});

test('a campaign mixes in hazard-free runs, and says what it did not test', async ({ app, page }) => {
  await openScreen(page, 'Campaigns');
  await page.getByRole('link', { name: 'New campaign' }).click();
  await page.getByLabel('Scenarios', { exact: true }).last().fill('4');
  await page.getByLabel('Cycles').fill('1');
  await page.getByLabel('Hazard-free').fill('2');
  await expect(app.region('Estimate')).toContainText('Runs6');
  await app.button('Start').click();
  await status(page, 'Done');
  await expect(app.region('Not tested')).toContainText('The count ran out before it was drawn');
  await app.expectAccessible();

  await app.region('Stopped for no reason').getByRole('link', { name: '0 of 2' }).click();
  await expect(page.getByText('2 runs', { exact: true })).toBeVisible();
  await page.goBack();
  await app
    .region('Rates')
    .getByRole('link', { name: /^Tasks completed/ })
    .click();
  await expect(page.getByRole('main')).not.toContainText('hazard taken out');
  await expect(page.getByRole('link', { name: 'Remove the filter: With the hazard in' })).toBeVisible();
});
