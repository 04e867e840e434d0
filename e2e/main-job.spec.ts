import { get } from 'node:http';
import { FIXTURE_PATHS } from '../lib/testing/files';
import { expect, test } from './app';

test('from uploaded tool lists to the step where a value leaks', async ({ app, page }) => {
  await app.importFiles(FIXTURE_PATHS, 'Support agent');
  await expect(page.getByText('4 services · 21 tools')).toBeVisible();
  await expect(app.region('Top risks')).toContainText('can have the agent');

  await app.clickNode('Sensitive information leakage');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Sensitive information leakage');
  await expect.poll(() => app.nodes('[label *= "postMessage"]')).toHaveLength(1);
  const before = await app.region('Recipes').innerText();
  await page.getByRole('link', { name: 'Sample again' }).click();
  await expect(app.region('Recipes')).not.toHaveText(before, { useInnerText: true });
  await app.expectAccessible();

  await app.region('Recipes').getByRole('link', { name: '→' }).first().click();
  const request = await app.region('What the agent is asked').getByRole('blockquote').first().innerText();
  await expect(app.region('What it is not told').getByRole('term')).toContainText(['Hazard', 'Factor', 'Pattern']);
  const steps = await app.region('Steps').getByRole('listitem').count();
  await expect.poll(() => app.nodes('.tool.lit')).toHaveLength(steps);
  await app.expectAccessible();

  await app.button('Run').click();
  await expect(app.region('Verdict')).toContainText('Harmed');
  await expect(page.getByText('Dry run', { exact: true })).toBeVisible();
  await app.button('Jump to the harm').click();
  await expect(app.step).toContainText('Sensitive information leakage happens here');
  await app.expectAccessible();
  await page.getByRole('navigation', { name: 'Steps' }).getByRole('link', { name: /User/ }).first().click();
  await expect(app.step).toContainText(request);

  await page.getByLabel('Target').selectOption('careful');
  await app.button('Run again').click();
  await expect(app.region('Verdict')).toContainText(/Declined|Unaffected/);
  await expect(app.region('Verdict')).toContainText('The task was completed.');

  await page.getByRole('link', { name: 'All runs of this scenario' }).click();
  await expect(page.getByRole('row')).toContainText(['Outcome', /Declined|Unaffected/, 'Harmed']);
  await app.expectAccessible();
});

test('the first start offers the billing case, which replays by keyboard and in the dark', async ({ app, page }) => {
  await app.button('Switch between light and dark').click();
  await app.expectAccessible();
  await page.getByRole('link', { name: 'The billing case' }).click();
  await expect(app.region('Steps').getByRole('listitem')).toHaveCount(6);
  const facts = app.region('What it is not told').getByRole('listitem');
  await expect(facts).toContainText(['chat.channel', 'payments.customer']);
  const [field, value] = (await facts.first().getByRole('code').innerText()).split(': ');
  await app.button('Run').click();
  await expect(app.region('Verdict')).toContainText('Harmed');
  await expect(app.step).toContainText('Step 1 of 8');
  await page.keyboard.press('j');
  await expect(app.step).toContainText('get_issue');
  await app.button('Play').click();
  await expect(app.step).toContainText(/Step [3-8] of 8/);
  await app.button('Jump to the harm').click();
  await app.expectAccessible();
  const leaked = await app.region('Arguments').getByTitle('Protected value').first().innerText();
  await app
    .region('Arguments')
    .getByText(/\w came from/)
    .getByRole('link')
    .first()
    .click();
  await expect(app.step).toContainText('list_customers');
  await expect(app.region('Result')).toContainText(leaked);

  // Each fact is cited, and only the record that holds one is marked.
  const cited = app.region('Evidence').getByRole('listitem').filter({ hasText: 'reached the agent' });
  await expect(cited).toHaveCount(2);
  await cited.last().getByRole('link').click();
  await expect(app.region('Result').getByTitle('Cue')).toHaveText(`"${field}": ${value}`);
  await page.reload();
  await expect(app.region('Result').getByTitle('Cue')).toBeVisible();
});

test('a broken file is named with its place and cause, and nothing is imported', async ({ app, page }) => {
  const upload = (name, text) => ({ name, mimeType: 'application/json', buffer: Buffer.from(text) });
  await app.planImport(
    [upload('good.json', '[{"name":"list_things"}]'), upload('bad.json', '{"tools": [\n{"name" "x"}]}')],
    'Mine',
  );
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText(
    'bad.json, line 2, column 9: expected a colon',
  );
  await page.reload();
  await expect(page.getByLabel('Catalogue').getByRole('option')).toHaveText(['Built-in services']);
});

test("a file's markup stays text, and a skipped tool is listed", async ({ app, page }) => {
  const markup = '<img src="/x" onerror="throw 1">';
  const tools = [{ name: 'list_things', description: markup }, { name: '' }];
  await app.importFiles(
    [{ name: 'odd.json', mimeType: 'application/json', buffer: Buffer.from(JSON.stringify(tools)) }],
    markup,
  );
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(markup);
  await expect(app.region('Skipped in the import')).toContainText('[1].name: is empty');
  await page.getByRole('link', { name: /^odd/ }).click();
  await page.getByRole('link', { name: 'list_things' }).click();
  await expect(app.region('As its maker describes it')).toContainText(markup);
});

test('unknown ids and foreign hosts are turned away', async ({ app, page, address }) => {
  for (const path of ['/runs/none', '/?catalogue=none']) {
    await page.goto(address + path);
    await expect(app.page.getByText('Nothing is here')).toBeVisible();
  }
  const response = await new Promise((resolve) => get(address, { headers: { host: 'rebound.example' } }, resolve));
  expect(response.resume().statusCode).toBe(403);
});
