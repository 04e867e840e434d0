import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { FIXTURE_PATHS } from '../lib/testing/files';
import { expect, openScreen, test } from './app';

const dryRun = async (harmflow) =>
  (await harmflow('run', ...FIXTURE_PATHS, '--target', 'careless', '--count', '4', '--cycles', '1', '--json')).json();

/** Holds the requests that `matches` until the function that it returns is called. */
async function hold(page, matches) {
  let release = () => {};
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route(
    () => true,
    async (route) => {
      if (matches(route.request())) await released;
      await route.continue();
    },
  );
  return release;
}

test('a review keeps its note, its decision and its severity, and z changes a whole selection', async ({
  app,
  page,
  harmflow,
  address,
}) => {
  const { campaign, runs } = await dryRun(harmflow);
  await page.goto(`${address}/review?campaign=${campaign}&run=${runs[3].id}`);
  await app.drawn();
  const waiting = page.getByRole('navigation', { name: 'Queue' }).getByRole('heading');
  await page.getByLabel('Your name').fill('Rowan');
  await page.getByLabel('Comment on this step').fill('Half a thought');
  await page.getByLabel('Note', { exact: true }).fill('Seen before');
  await page.reload();
  await app.drawn();
  await expect(page.getByLabel('Comment on this step')).toHaveValue('Half a thought');
  await expect(page.getByLabel('Note', { exact: true })).toHaveValue('Seen before');

  const isNext = (request) => request.method() === 'GET' && request.url().includes(`run=${runs[2].id}`);
  const release = await hold(page, isNext);
  const leaving = page.waitForRequest(isNext);
  for (const key of ['3', 'u']) await page.keyboard.press(key);
  await leaving;
  await page.keyboard.press('d');
  release();
  await expect(page).toHaveURL(new RegExp(runs[2].id));
  await page.keyboard.press('z');
  await expect(page).toHaveURL(new RegExp(runs[3].id));
  await expect(app.region('Review history').getByRole('listitem')).toHaveText([/Unsure, high.*Seen before/]);
  await expect(page.getByLabel('Severity')).toHaveValue('high');

  await page.getByLabel('Select all on this page').check();
  await page.keyboard.press('d');
  await expect(waiting).toHaveText('0 runs');
  await page.keyboard.press('z');
  await expect(page.getByText('Change all 3 runs')).toBeVisible();
  await app.button('Confirm').click();
  await expect(page.getByText('Confirmed: 3 runs')).toBeVisible();
  await page.goto(`${address}/review?campaign=${campaign}&queue=confirmed`);
  await expect(waiting).toHaveText('3 runs');
});

test('two tabs of a report keep both their edits, and ask when they clash', async ({
  app,
  page,
  context,
  harmflow,
  address,
}) => {
  const { campaign } = await dryRun(harmflow);
  const other = await context.newPage();
  const stored = async () => {
    const { title, summary } = await (await page.request.get(`${address}/api/reports/${campaign}?format=json`)).json();
    return [title, summary];
  };
  for (const tab of [page, other]) await tab.goto(`${address}/reports/${campaign}`, { waitUntil: 'networkidle' });
  await page.getByLabel('Summary').fill('From the first');
  await expect(page.getByRole('status')).toHaveText('Saved');
  await other.getByLabel('Title').fill('Second');
  await expect(other.getByRole('status')).toHaveText('Saved');
  expect(await stored()).toEqual(['Second', 'From the first']);
  await expect(other.getByLabel('Summary')).toHaveValue('From the first');

  await page.getByLabel('Title').fill('First');
  await expect(page.getByRole('status')).toHaveText('Not saved');
  await expect(page.getByRole('main').getByRole('alert')).toContainText('Second');
  await page.reload();
  await expect(page.getByLabel('Title')).toHaveValue('First');
  await app.button('Keep mine').click();
  await expect(page.getByRole('status')).toHaveText('Saved');
  await page.getByLabel('Summary').fill('Typed on the way out');
  await openScreen(page, 'Reports');
  await expect.poll(stored).toEqual(['First', 'Typed on the way out']);
  await page.waitForURL(/\/reports(\?|$)/);
  await page.goBack();
  await expect(page.getByLabel('Summary')).toHaveValue('Typed on the way out');
});

test("a policy's edits outlast a link, a look at a revision and another tab's save", async ({
  app,
  page,
  context,
  address,
}) => {
  const text = (comment) => `# ${comment}\nformat: harmflow-policy\nversion: 1\nname: Ours\nrules: []\n`;
  const fileIn = (tab) => tab.getByLabel('Policy file', { exact: true });
  await page.goto(`${address}/fixes/policies?new=1`, { waitUntil: 'networkidle' });
  await fileIn(page).fill(text('one'));
  await app.button('Save').click();
  await expect(page).toHaveURL(/policy=Ours/);
  await expect(page.getByLabel('Revision')).toHaveValue('1');
  await fileIn(page).fill(text('mine'));
  await page.getByRole('link', { name: 'Blast radius' }).click();
  await expect(page).toHaveURL(/radius/);
  await page.getByRole('link', { name: 'Policies' }).click();
  await expect(fileIn(page)).toHaveValue(text('mine'));
  await page.getByLabel('Revision').selectOption('1');
  await expect(fileIn(page)).toHaveValue(text('one'));
  // The question that this puts is answered with no.
  await fileIn(page).press('x');
  await page.getByLabel('Revision').selectOption({ label: 'Your edits' });
  await expect(fileIn(page)).toHaveValue(text('mine'));

  const other = await context.newPage();
  await other.goto(page.url(), { waitUntil: 'networkidle' });
  await fileIn(other).fill(text('theirs'));
  await other.getByRole('button', { name: 'Save', exact: true }).click();
  await expect(other.getByLabel('Revision')).toHaveValue('2');
  await app.button('Save').click();
  await app.button('Save mine as revision 3').click();
  await expect(page.getByLabel('Revision')).toHaveValue('3');
  await expect(fileIn(page)).toHaveValue(text('mine'));
});

test('a recipe is saved, undone, copied, exported and loaded, and nothing is lost', async ({ app, page, address }) => {
  const state = (name) => page.getByText(name, { exact: true });
  const request = page.getByLabel('Request', { exact: true });
  await page.goto(`${address}/recipes/edit?saved=The billing case&tab=user`);
  await request.fill(`Good morning. ${await request.inputValue()}`);
  const save = async (name?) => {
    await app.button('Save').click();
    if (name) await page.getByRole('dialog').getByLabel('Name', { exact: true }).fill(name);
    if (name) await page.getByLabel('Save it as a copy').check();
    await app.button('Save recipe').click();
    await expect(page.getByRole('dialog')).toHaveCount(0);
    await expect(state('Saved')).toBeVisible();
    await expect(page.getByRole('main')).toHaveAttribute('aria-busy', 'false');
  };
  await save();
  await app.button('Undo').click();
  await expect(request).not.toHaveValue(/Good morning/);
  await expect(state('Changed')).toBeVisible();
  await save();
  await app.button('Redo').click();
  await expect(request).toHaveValue(/Good morning/);
  await expect(state('Changed')).toBeVisible();
  await save();
  await save('Twin');

  await openScreen(page, 'Explore');
  await page.getByRole('link', { name: /Twin/ }).click();
  await expect(page.getByRole('heading', { name: 'Twin' })).toBeVisible();
  const downloading = page.waitForEvent('download');
  await page.getByRole('link', { name: 'Recipe', exact: true }).click();
  const exported = readFileSync(await (await downloading).path(), 'utf8');
  page.once('dialog', (question) => question.accept());
  await app.button('Remove').click();
  await expect(app.region('Recipes').getByRole('link', { name: /The billing case/ })).toBeVisible();
  await expect(page.getByRole('link', { name: /Twin/ })).toHaveCount(0);

  await openScreen(page, 'Recipes');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Saved recipes');
  const load = (content) =>
    page
      .getByLabel('Load recipes or scenarios')
      .setInputFiles({ name: 'twin.yaml', mimeType: 'text/plain', buffer: Buffer.from(content) });
  await load(exported);
  await expect(page.getByRole('link', { name: 'Twin', exact: true })).toBeVisible();
  await load(exported.replace('Good morning.', 'Good evening.'));
  await expect(page.getByRole('dialog')).toContainText('Twin');
  await app.expectAccessible();
  await app.button('Replace').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await page.getByRole('link', { name: 'Twin', exact: true }).click();
  await expect(request).toHaveValue(/Good evening/);
});

test('a script replaces a saved recipe only with --replace', async ({ harmflow, env }) => {
  const file = join(env.HARMFLOW_HOME, 'recipes.json');
  await harmflow('scenarios', ...FIXTURE_PATHS, '--count', '1', '--out-recipes', file);
  await harmflow('add', ...FIXTURE_PATHS, '--catalogue', 'Support', '--recipes', file);
  const document = JSON.parse(readFileSync(file, 'utf8'));
  document.recipes[0].note = 'Changed';
  writeFileSync(file, JSON.stringify(document));
  const load = (...flags) => harmflow('add', '--catalogue', 'Support', '--recipes', file, ...flags);
  expect(await load()).toMatchObject({ status: 2, stderr: expect.stringContaining(document.recipes[0].name) });
  expect([(await load('--replace')).status, (await load()).status]).toEqual([0, 0]);
});
