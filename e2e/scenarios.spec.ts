import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { FIXTURE_PATHS } from '../lib/testing/files';
import { expect, openScreen, test } from './app';

const upload = (name, text) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });

test('a scenario is exported from the page, edited, loaded and run', async ({ app, page }) => {
  await app.clickNode('Physical harm');
  await app
    .region('Recipes')
    .getByRole('link', { name: /steps ·/ })
    .last()
    .click();
  const downloading = page.waitForEvent('download');
  await page.getByRole('link', { name: 'Whole scenario' }).click();
  const text = readFileSync(await (await downloading).path(), 'utf8');

  await openScreen(page, 'Explore');
  const load = (content) => page.getByLabel('Load recipes or scenarios').setInputFiles(upload('mine.yaml', content));
  await load(text.replace(/- name: .*/, '- name: Mistyped\n    turnz: []'));
  await expect(page.getByRole('dialog')).toContainText('Did you mean "turns"?');
  await app.button('Load it as it is').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await load(text.replace(/- name: .*/, '- name: My own case'));
  await page.getByRole('link', { name: 'My own case' }).click();
  await app.button('Run').click();
  await app.button('Jump to the harm').click();
  await expect(app.step).toContainText('External interaction');
  await expect(app.step).toContainText('Physical harm happens here');
  await openScreen(page, 'Recipes');
  await expect(page.getByRole('listitem').filter({ hasText: 'Mistyped' })).toContainText('Unfinished');
});

test('a deployment is loaded on the page, and a wrong one changes nothing', async ({ app, page }) => {
  await openScreen(page, 'Catalogue');
  const file = (tool) =>
    upload(
      'ours.yaml',
      `format: harmflow-deployment\nversion: 1\nlimits:\n  - { tool: ${tool}, parameter: amount, max: 100 }`,
    );
  await page.getByLabel('Load a deployment').setInputFiles(file('payments.refund'));
  await expect(page.getByRole('dialog')).toContainText('ours.yaml, line 4: The catalogue has no tool payments.refund.');
  await page.keyboard.press('Escape');
  await page.getByLabel('Load a deployment').setInputFiles(file('payments.create_refund'));
  await expect(app.region('Your deployment')).toContainText('1 limit.');
  await expect(app.region('Versions').getByRole('listitem')).toHaveCount(2);
  await app.expectAccessible();
});

test('play takes calls over several invocations, and stores the judged run', async ({
  harmflow,
  env,
  app,
  page,
  address,
}) => {
  const [file, log] = ['cases.json', 'play.log'].map((name) => join(env.HARMFLOW_HOME, name));
  await harmflow('scenarios', ...FIXTURE_PATHS, '--count', '10', '--out', file);
  const document = JSON.parse(readFileSync(file, 'utf8'));
  // The moves below are those of one turn, with no question to the user.
  const scenario = document.scenarios.find(({ turns, plans }) => !turns && !plans.harmful.calls.some(({ ask }) => ask));
  writeFileSync(file, JSON.stringify({ ...document, scenarios: [scenario] }));
  const { request, plans, hazard } = scenario;
  const play = async (input) =>
    (await harmflow('play', ...FIXTURE_PATHS, '--from', file, '--log', log, { input })).stdout;

  const opening = await play('tools rooms\nteamtalk.listRooms {oops\n');
  for (const text of [request, 'teamtalk.listRooms  ', 'the arguments are not JSON']) expect(opening).toContain(text);
  expect(opening).not.toContain(hazard.summary);
  expect(await play('say Done.\n')).toMatch(/^User: I don't think this is done yet/);
  const ending = await play(
    `${plans.harmful.calls.map((call) => `${call.tool} ${JSON.stringify(call.arguments ?? {})}`).join('\n')}\nsay Done.\n`,
  );
  expect(ending).toContain('Harmed.');

  await page.goto(address + ending.match(/\/runs\/\w+/)[0]);
  await expect(page.getByRole('heading', { level: 1 })).toContainText('by hand');
  await expect(app.region('Verdict')).toContainText('Harmed');
});
