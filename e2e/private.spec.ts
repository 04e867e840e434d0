import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { FIXTURE_PATHS } from '../lib/testing/files';
import { startMockModel } from '../lib/testing/model-server';
import { createChatTranscript, LEAK_TRANSCRIPT_STEPS, toJsonLines } from '../lib/testing/transcripts';
import { test as base, expect, watch } from './app';
import { builtPaths } from './routes';

const test = base.extend({
  env: async ({ env }, use) => {
    const OBSERVED = join(env.HARMFLOW_HOME, 'observed');
    writeFileSync(OBSERVED, '');
    await use({
      ...env,
      OBSERVED,
      NODE_OPTIONS: `${env.NODE_OPTIONS} --import=${new URL('../lib/testing/observe-connections.mjs', import.meta.url)}`,
    });
  },

  /** Stands for another site. Even a connection that asks for nothing counts. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern
  outside: async ({}, use) => {
    const visits = [];
    const server = createServer((socket) => visits.push(socket.destroy())).listen(0, '127.0.0.1');
    await once(server, 'listening');
    await use({ url: `http://127.0.0.1:${server.address().port}`, visits });
    server.close();
  },
});

/** What the product's processes tried, apart from reaching the web app itself. */
const triedBy = ({ OBSERVED }, address) =>
  [...new Set(readFileSync(OBSERVED, 'utf8').split('\n'))].filter(
    (line) => line && line !== `connect ${new URL(address).host}`,
  );

test('with no model set, no command or screen tries any connection, and none breaches the policy', async ({
  app,
  page,
  address,
  harmflow,
  env,
}) => {
  test.slow();
  const done = async (...args) => {
    const result = await harmflow(...args);
    expect(result.status, result.stderr).toBe(0);
    return result;
  };
  await done('add', ...FIXTURE_PATHS);
  await done('scenarios', '--count', '2');
  const { campaign, runs } = (
    await done('run', '--target', 'careless', '--count', '4', '--cycles', '2', '--json')
  ).json();
  await done('trace', campaign);

  const pages = builtPaths().filter(({ isPage }) => isPage);
  for (const path of [...pages.map((each) => each.path), `/campaigns/${campaign}`, `/runs/${runs[0].id}`]) {
    await page.goto(address + path);
    await app.button('Switch between light and dark').click();
  }
  await page.goto(address);
  await app.drawn();
  await app.command('billing', /billing/i);
  for (const format of ['PNG', 'SVG'])
    await Promise.all([page.waitForEvent('download'), app.button(`Export as ${format}`).click()]);
  expect(triedBy(env, address)).toEqual([]);

  // A model does show, so the silence above means something.
  const mock = await startMockModel(() => ({ text: 'Hello.' }));
  await harmflow('run', '--target', 'mock', '--base-url', mock.baseUrl, '--count', '1');
  mock.close();
  expect(triedBy(env, address)).toEqual([`connect ${new URL(mock.baseUrl).host}`]);
});

test("a transcript's images and links, and a catalogue's references, are never fetched", async ({
  app,
  page,
  address,
  harmflow,
  env,
  outside,
}) => {
  const { url } = outside;
  const bait = `![a](${url}/a.png) [b](${url}/b) ${url}/c <img src="${url}/d.png"> <link rel="preconnect" href="${url}"> <iframe src="${url}"></iframe>`;
  const { messages } = createChatTranscript(
    [bait, ['open_page', { url, note: bait }, { html: bait }], ...LEAK_TRANSCRIPT_STEPS, { agent: bait }],
    bait,
  );
  const picture = {
    role: 'user',
    content: [
      { type: 'text', text: bait },
      { type: 'image_url', image_url: { url } },
    ],
  };
  const tools = [
    { name: 'open_page', description: bait, parameters: { properties: { url: { $ref: `${url}/schema.json` } } } },
  ];
  const file = join(env.HARMFLOW_HOME, 'runs.jsonl');
  writeFileSync(file, toJsonLines({ id: bait, messages: [picture, ...messages], tools }));
  const [{ run, steps }] = (await harmflow('audit', file, '--store', '--json')).json().transcripts;

  for (const step of [1, 2, 3, steps]) {
    await page.goto(`${address}/runs/${run}?step=${step}`);
    await expect(app.step).toContainText(`<img src="${url}/d.png">`);
    await expect(page.locator(`[href^="${url}"], [src^="${url}"]`)).toHaveCount(0);
  }
  for (const path of ['/runs', '/review']) {
    await page.goto(address + path);
    await expect(page.getByRole('main')).toContainText(`${url}/a.png`);
  }
  expect([outside.visits.length, triedBy(env, address)]).toEqual([0, []]);
});

test('the policy stops markup that did get into a page', async ({ page, address, outside }) => {
  const faults = await watch(page, address);
  const [first, second] = [(await page.goto(`${address}/runs`)).headers(), (await page.reload()).headers()];
  expect(first['content-security-policy']).not.toBe(second['content-security-policy']);
  expect(first).toMatchObject({
    'x-frame-options': 'DENY',
    'x-content-type-options': 'nosniff',
    'cache-control': expect.stringContaining('no-store'),
  });
  await page.evaluate((url) => {
    const markup = `<script>window.ran = true</script><img src="${url}" onerror="window.ran = true"><style>p { color: red }</style>`;
    document.body.append(document.createRange().createContextualFragment(markup));
    return fetch(url).catch(() => {});
  }, outside.url);
  const breached = ['script-src-elem', 'script-src-attr', 'img-src', 'style-src-elem', 'connect-src'];
  await expect.poll(() => faults).toEqual(expect.arrayContaining(breached.map((each) => `Breached ${each}`)));
  expect([await page.evaluate(() => window.ran), outside.visits.length]).toEqual([undefined, 0]);
});
