import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import AxeBuilder from '@axe-core/playwright';
import { renderHtmlReport } from '../lib/report/html/document';
import { FIXTURE_PATHS } from '../lib/testing/files';
import { createLargestReport } from '../lib/testing/largest-report';
import { expect, openScreen, test } from './app';

const MARKUP = '</script><img src=x onerror="document.title=1"> stays text';

async function dryRun(harmflow) {
  const { campaign } = (
    await harmflow('run', ...FIXTURE_PATHS, '--target', 'careless', '--count', '8', '--cycles', '1', '--json')
  ).json();
  return { campaign, findings: (await harmflow('report', campaign, '--json')).json().findings };
}

test('an analyst chooses and orders findings by keyboard, and downloads the report, and a reviewer decides on it', async ({
  app,
  page,
  address,
  harmflow,
}) => {
  await page.goto(`${address}/reports`);
  await expect(page.getByRole('heading', { name: 'Reports', exact: true })).toBeVisible();
  const { campaign, findings } = await dryRun(harmflow);
  await page.reload();
  await app.expectAccessible();
  await page.getByRole('link', { name: /Agent risk report: careless/ }).click();

  const boxes = app.region('Findings').getByRole('checkbox');
  await expect(boxes).toHaveCount(findings.length);
  await page.getByLabel('Title').fill('Before launch');
  await page.getByLabel('Summary').fill(MARKUP);
  await app.reach(boxes.first(), 'Alt+ArrowDown');
  await page.keyboard.press('Alt+ArrowDown');
  await expect(boxes.nth(2)).toBeFocused();
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('Space');
  await expect(page.getByText(`${findings.length - 1} of ${findings.length} findings shown`)).toBeVisible();
  await expect(page.getByRole('status')).toHaveText('Saved');
  await app.expectAccessible();

  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: /^JSON/ }).click(),
  ]);
  expect(download.suggestedFilename()).toBe(`harmflow-${campaign}.json`);
  const report = JSON.parse(readFileSync(await download.path(), 'utf8'));
  const [a, b, c, ...rest] = findings.map(({ fingerprint }) => fingerprint);
  expect([report.title, report.summary]).toEqual(['Before launch', MARKUP]);
  expect(report.findings.map(({ fingerprint }) => fingerprint)).toEqual([b, a, ...rest, c]);

  // An edit is kept even if the analyst leaves at once.
  const rows = app.region('Findings').getByRole('listitem');
  await rows.nth(3).dragTo(rows.first(), { sourcePosition: { x: 12, y: 20 } });
  await openScreen(page, 'Reports');
  await expect
    .poll(async () => (await harmflow('report', campaign, '--json')).json().findings[0].fingerprint)
    .toBe(rest[0]);

  // A decision is on the copy that was downloaded, even after a reload.
  const save = async (control) =>
    readFileSync(await (await Promise.all([page.waitForEvent('download'), control.click()]))[0].path());
  await page.goto(`${address}/reports/${campaign}/decide`);
  await save(page.getByRole('button', { name: 'Download it' }));
  await page.getByRole('radio', { name: 'Approved with conditions' }).check();
  await page.getByRole('textbox', { name: 'Conditions' }).fill(MARKUP);
  await page.getByLabel('Your name').fill('Ada');
  await harmflow('findings', 'accept', a, '--reason', 'Known', '--until', '2099-01-01');
  await page.reload();
  await expect(page.getByRole('textbox', { name: 'Conditions' })).toHaveValue(MARKUP);
  await page.getByRole('button', { name: 'Record the decision' }).click();
  await expect(page.getByText('The report has changed since the copy that you read')).toBeVisible();
  await app.expectAccessible();
  await page.getByRole('button', { name: 'Load the report as it is now' }).click();
  await expect(page.getByRole('button', { name: 'Record the decision' })).toBeVisible();
  const read = await save(page.getByRole('button', { name: 'Download it' }));
  await page.getByRole('button', { name: 'Record the decision' }).click();
  await expect(app.region('Decision')).toContainText(createHash('sha256').update(read).digest('hex'));
  await expect(app.region('Decision')).toContainText(MARKUP);
  expect((await save(page.getByRole('link', { name: 'Frozen HTML' }))).equals(read)).toBe(true);
  await page.getByRole('link', { name: 'Compare with this copy' }).click();
  await expect(app.region('What changed')).toContainText(`Still there (${findings.length})`);
  await expect(page).toHaveURL(/\?since=\w+$/);
  await app.expectAccessible();

  const get = (path) => page.request.get(`${address}/api/reports/${path}`);
  expect((await get(`${campaign}?format=sarif`)).headers()['content-disposition']).toBe(
    `attachment; filename="harmflow-${campaign}.sarif"`,
  );
  expect([(await get(`${campaign}?format=pdf`)).status(), (await get('nope')).status()]).toEqual([400, 404]);
  expect((await page.goto(`${address}/reports/nope`)).status()).toBe(404);
});

test('a presentation walks through each path by keyboard, and keeps its place in the URL', async ({
  app,
  page,
  address,
  harmflow,
}) => {
  const { campaign, findings } = await dryRun(harmflow);
  const [first, second] = findings;
  await page.goto(`${address}/reports/${campaign}`);
  await page.getByLabel('Summary').fill(MARKUP);
  await expect(page.getByRole('status')).toHaveText('Saved');
  await page.getByRole('link', { name: 'Present' }).click();
  await expect(app.region('Summary')).toContainText('No agent was tested');
  await expect(app.region('Summary')).toContainText(MARKUP);
  await app.expectAccessible();

  // Space goes on even from a button that a click left focused, and presses one that was reached with Tab.
  await page.getByRole('button', { name: 'Back' }).click();
  await page.keyboard.press('Space');
  await expect(app.region('Abilities and risks')).toContainText(first.title);
  await page.keyboard.press('Shift+Space');
  await expect(page.getByRole('status')).toHaveText('Summary');

  const size = page.viewportSize();
  await page.setViewportSize({ width: 1024, height: 300 });
  await expect(page.getByText('More', { exact: true })).toBeVisible();
  await page.keyboard.press('ArrowDown');
  await expect.poll(() => app.region('Summary').evaluate(({ scrollTop }) => scrollTop)).toBeGreaterThan(0);
  await page.setViewportSize(size);

  await page.keyboard.press('Space');
  await app.expectAccessible();
  await page.getByRole('button', { name: 'Forward' }).focus();
  await page.keyboard.press('Shift+Tab');
  await page.keyboard.press('Space');
  await expect(page.getByRole('status')).toHaveText('Summary');
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('ArrowRight');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(first.title);
  await expect(page.getByText('Feasible in a dry run')).toBeVisible();
  await expect(app.step).toContainText('The user asks');
  await app.drawn();
  await page.keyboard.press('ArrowRight');
  await expect(page.getByRole('status')).toContainText('stop 2 of');
  await page.keyboard.press('h');
  const link = `${page.url().split('?')[0]}?finding=${first.fingerprint}&step=${first.example.step}`;
  await expect(page).toHaveURL(link);
  // Not a reload, since the router may still put the last stop back in the address for a moment.
  await page.goto(link);
  await expect(app.step.getByRole('heading')).toContainText(first.tool);
  await expect
    .poll(async () => (await app.nodes('.harmful')).map(({ label }) => Number.parseInt(label, 10)))
    .toEqual([first.example.step]);
  expect(await app.nodes('[label = "1  The user asks"]')).toHaveLength(1);
  await app.expectAccessible();

  await page.keyboard.press('PageDown');
  await expect(page).toHaveURL(new RegExp(`finding=${second.fingerprint}$`));
  await expect(page.getByRole('status')).toContainText('Finding 2 of');
  await expect(app.step).toContainText('The user asks');
  await page.keyboard.press('ArrowLeft');
  await expect(app.step.getByRole('heading')).toContainText(first.tool);

  await page.keyboard.press('f');
  await expect.poll(() => page.evaluate(() => Boolean(document.fullscreenElement))).toBe(true);
  await page.keyboard.press('End');
  await expect(app.region('What remains')).toContainText('Open, with no fix shown');
  // The address lags behind quick keys, and catching up must not cancel the leaving.
  for (const key of ['p', 'p', 'n', 'n', 'Escape']) await page.keyboard.press(key);
  await expect(page).toHaveURL(`${address}/reports/${campaign}`);
  await expect.poll(() => page.evaluate(() => Boolean(document.fullscreenElement))).toBe(false);
});

test('the HTML report opens offline, replays a finding, and prints every one after a summary of two pages at most', async ({
  page,
  context,
  env,
  harmflow,
}) => {
  const { campaign, findings } = await dryRun(harmflow);
  const file = join(env.HARMFLOW_HOME, 'report.html');
  expect(await harmflow('report', campaign, '--format', 'html', '--summary', MARKUP, '--out', file)).toMatchObject({
    status: 0,
    stdout: '',
  });
  const [requests, faults] = [[], []];
  page.on('request', (request) => requests.push(request.url()));
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => faults.push(message.text()));
  await context.setOffline(true);
  await page.goto(pathToFileURL(file).href);
  await expect(page.getByText(MARKUP)).toBeVisible();

  const { fingerprint, title, tool, example } = findings[1];
  const finding = page.locator(`#finding-${fingerprint}`);
  await page
    .locator('#summary')
    .getByRole('link', { name: title })
    .and(page.locator(`[href$="${fingerprint}"]`))
    .click();
  const step = finding.locator('.steps > li:visible');
  await expect(step).toHaveAttribute('data-step', '1');
  await finding.getByRole('button', { name: 'Next' }).click();
  await page.keyboard.press('ArrowRight');
  await expect(step).toHaveAttribute('data-step', '3');
  await finding.locator('.stop.harmful').click();
  await expect(step).toContainText(tool);
  await expect(finding.locator('.lit')).toHaveAttribute('data-step', `${example.step}`);
  expect([requests, faults]).toEqual([[pathToFileURL(file).href], []]);

  const backgrounds = new Set();
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    backgrounds.add(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
    const { violations } = await new AxeBuilder({ page }).analyze();
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  }
  expect(backgrounds.size).toBe(2);

  await page.getByRole('searchbox').fill(fingerprint);
  await expect(page.locator('.finding:visible')).toHaveCount(1);
  await page.emulateMedia({ media: 'print' });
  await expect(page.locator('.story:visible')).toHaveCount(findings.length);
  await expect(page.locator('.replay:visible')).toHaveCount(0);

  // The file's own policy refuses any script but its own.
  await page.evaluate(() =>
    document.body.append(Object.assign(document.createElement('script'), { text: 'document.title = "ran"' })),
  );
  await expect(page).toHaveTitle(/Agent risk report/);

  writeFileSync(file, renderHtmlReport(createLargestReport()));
  await page.goto(pathToFileURL(file).href);
  await page.evaluate(() => {
    for (const section of document.querySelectorAll('section:not(#summary)')) section.remove();
  });
  for (const format of ['A4', 'Letter'])
    expect((await page.pdf({ format })).toString('latin1').match(/\/Type \/Page\b/g)).toHaveLength(2);
});

test('the command refuses what it cannot report on', async ({ harmflow }) => {
  expect(await harmflow('report', 'nope')).toMatchObject({
    status: 2,
    stdout: '',
    stderr: 'There is no campaign "nope".\n',
  });
  expect((await harmflow('report', 'nope', '--format', 'pdf')).stderr).toContain('html, sarif, junit, csv, json');
});
