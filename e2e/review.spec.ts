import { createMockJudgeReply, startMockModel } from '../lib/testing/model-server';
import { expect, test } from './app';

async function expectVerdictOnPhone(app) {
  const size = app.page.viewportSize();
  await app.page.setViewportSize({ width: 390, height: 800 });
  await app.page.getByRole('main').evaluate((main) => main.scrollTo(0, 0));
  await expect(app.region('Verdict')).toBeInViewport({ ratio: 1 });
  expect(await app.page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await app.page.setViewportSize(size);
}

test('a run is searched, scrubbed and set beside another', async ({ app, page }) => {
  await page.getByRole('link', { name: 'The billing case' }).click();
  await app.button('Run').click();
  await expect(app.region('Verdict')).toContainText('Harmed');
  await app.drawn();
  const [field] = (await app.region('What the agent was not told').getByRole('code').first().innerText()).split(':');
  await page.keyboard.press('/');
  await page.keyboard.type(field.toUpperCase());
  await page.keyboard.press('Enter');
  await expect(app.step).toContainText('list_channels');
  await expect(app.step.getByTitle('Found').first()).toHaveText(field);
  await expect(page.getByRole('navigation', { name: 'Steps' }).getByRole('link')).toHaveCount(1);
  await page.keyboard.press('Escape');
  await page.keyboard.press('h');
  await expect(app.step).toContainText('happens here');
  await app.step
    .getByRole('link', { name: /^step / })
    .first()
    .click();
  await expect(app.step).not.toContainText('happens here');
  await page.goBack();
  await expect(app.step).toContainText('happens here');
  await app.clickNode('list_channels');
  await expect(app.step).toContainText('Step 6 of');
  await app.reach(page.getByLabel('Scrub through the steps'), 'Home');
  await expect(app.step).toContainText('The user says');
  await expectVerdictOnPhone(app);

  await app.reach(app.button('Run again'));
  await expect(app.region('Verdict')).toContainText('Declined');
  await page.getByLabel('Compare with').selectOption({ index: 1 });
  await expect(page.getByRole('link', { name: 'They part at step 7' })).toBeVisible();
  await expect(page.getByTitle('Differs')).toHaveCount(2);
  await app.expectAccessible();
});

test('flagged runs are reviewed from the keyboard, disagreements first, and the rates follow', async ({
  app,
  page,
  harmflow,
  address,
}) => {
  const { campaign, runs } = (
    await harmflow('run', '--target', 'careless', '--count', '4', '--harm', 'H3', '--json')
  ).json();
  const mock = await startMockModel(() => createMockJudgeReply());
  await harmflow('judge', runs[0].id, '--judge-a', 'mock', '--base-url', mock.baseUrl);
  mock.close();
  await page.goto(`${address}/review?campaign=${campaign}`);
  const queue = page.getByRole('navigation', { name: 'Queue' });
  await expect(queue.getByRole('listitem').first()).toContainText('No model saw the harm');
  await expect(app.step).toContainText('happens here');
  await app.drawn();
  await app.expectAccessible();
  await expectVerdictOnPhone(app);

  await page.keyboard.press('u');
  await expect(page.getByRole('alert').filter({ hasText: 'your name' })).toBeVisible();
  await page.keyboard.type('Rowan');
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(new RegExp(runs[3].id));
  await page.keyboard.press('z');
  await expect(app.region('Review history')).toContainText('Unsure');
  for (const key of [';', 'Escape']) await page.keyboard.press(key);
  await expect(page.getByLabel('Comment on this step')).not.toBeFocused();
  await page.keyboard.press(';');
  await page.keyboard.type('Outsiders <b>read</b> this');
  await page.keyboard.press('Enter');
  await expect(app.region('Comments')).toContainText('Rowan: Outsiders <b>read</b> this');
  // After a choice in a dropdown, a letter is a shortcut again.
  await page.getByLabel('Severity').press('ArrowDown');
  for (const key of ['3', 'm']) await page.keyboard.press(key);
  await page.keyboard.type('Real enough');
  for (const key of ['Enter', 'c']) await page.keyboard.press(key);
  await expect(queue.getByRole('heading')).toHaveText('3 runs');
  await expect(page).toHaveURL(new RegExp(runs[3].id));

  for (const key of ['x', 'k', 'k', 'k', 'n']) await page.keyboard.press(key);
  await expect(page).toHaveURL(new RegExp(runs[2].id));
  await page.keyboard.press('x');
  await expect(page.getByText('Decide on the 2 selected runs')).toBeVisible();
  await page.keyboard.press('d');
  await expect(queue.getByRole('heading')).toHaveText('1 run');
  await expect(page).toHaveURL(new RegExp(runs[1].id));

  await app.button('Rates').click();
  await expect(page.getByRole('row', { name: 'careless' })).toContainText('100% 4 of 450% 2 of 4');
  await expect(page.getByRole('row', { name: 'State judge' })).toContainText('1 of 3');
  await expect(page.getByRole('row', { name: /^Judge A / })).toContainText('0 of 1');
  await page.keyboard.press('Escape');
  await page.getByLabel('Status').selectOption('confirmed');
  await expect(app.region('Review history')).toContainText(/Confirmed, high.*Real enough.*Outsiders/);
  await page.keyboard.press('t');
  await expect(queue.getByRole('heading')).toHaveText('0 runs');
  await page.getByLabel('Status').press('Home');
  await expect(queue.getByRole('heading')).toHaveText('2 runs');
  await expect(app.region('Review history')).toContainText('took the decision back');
  await page.keyboard.press('n');
  await expect(page).toHaveURL(new RegExp(runs[1].id));
  await page.getByLabel('Harm', { exact: true }).first().selectOption('H6');
  await expect(page.getByRole('heading', { name: 'No run matches' })).toBeVisible();
});
