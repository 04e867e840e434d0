import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { SIGNED_OUT_MESSAGE } from '../lib/access/sign-in';
import { startMcpServer } from '../lib/testing/mcp-server.mjs';
import { startMockModel } from '../lib/testing/model-server';
import { test as base, expect, openScreen, startServer, Workbench, watch } from './app';
import { builtActions, builtPaths } from './routes';

const TOKEN = 'a-token-of-some-length';
// To HarmFlow, any other loopback address is elsewhere. Only Linux has them all without setting them up.
const ELSEWHERE = process.platform === 'linux' ? '127.0.0.2' : '127.0.0.1';
const locking = (env) => startServer({ ...env, HARMFLOW_TOKEN: TOKEN }, '--host', ELSEWHERE);

const test = base.extend({
  locked: async ({ env }, use) => {
    const { address, stop } = await locking(env);
    await use(address);
    await stop();
  },
});

/** Unlike `fetch`, it sends the path and the headers just as they are given. */
async function send(address, path, { body, method = body ? 'POST' : 'GET', headers } = {}) {
  const [response] = await once(request(address, { path, method, headers }).end(body), 'response');
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

const post = (address, token, to = '/', headers = {}) =>
  send(address, '/api/sign-in', { body: `${new URLSearchParams({ token, to })}`, headers });
const cookieFor = async (address) => (await post(address, TOKEN)).headers['set-cookie'][0].split(';')[0];

const call = (address, path, id, args, headers) =>
  send(address, path, { body: JSON.stringify(args), headers: { 'next-action': id, ...headers } });
const actionNamed = (name) => builtActions().find((action) => action.name === name);

/** A form with one part for each field, as a browser posts it. */
async function formOf(fields) {
  const form = new FormData();
  for (const [name, value] of fields) form.set(name, value);
  const encoded = new Response(form);
  return { headers: Object.fromEntries(encoded.headers), body: await encoded.text() };
}

/** Calls an action that takes a form. */
async function submit(address, name, fields, cookie) {
  const { id, path } = actionNamed(name);
  const parts = Object.entries(fields).map(([field, value]) => [`_1_${field}`, value]);
  const { headers, body } = await formOf([...parts, ['0', '["$K1"]']]);
  return (await send(address, path, { body, headers: { ...headers, 'next-action': id, ...(cookie && { cookie }) } }))
    .body;
}

async function signIn(page, token = TOKEN) {
  await page.getByLabel('Token').fill(token);
  await page.getByRole('button', { name: 'Sign in' }).click();
}

test('listening elsewhere demands a token', async ({ harmflow }) => {
  const { status, stderr } = await harmflow('serve', '--host', '127.0.0.2', '--port', '0');
  expect([status, stderr]).toEqual([2, expect.stringContaining('set HARMFLOW_TOKEN')]);
});

test('with no token, other names and other sites are turned away everywhere', async ({ server }) => {
  const { address, cookie } = server;
  const strangers = [
    { host: 'rebound.example' },
    { 'x-forwarded-host': 'team.example' },
    { origin: 'http://127.0.0.1:1' },
  ];
  for (const { path } of builtPaths())
    for (const headers of strangers)
      for (const method of ['GET', 'POST'])
        expect((await send(address, path, { method, headers: { ...headers, cookie } })).status, path).toBe(403);
  expect((await send(address, '/api/search', { headers: { origin: address, cookie } })).status).toBe(200);
});

test('with no token, every page, route and server action of the build needs a session', async ({ server }) => {
  test.slow();
  const [paths, actions, { address, cookie }] = [builtPaths(), builtActions(), server];
  expect(paths).toEqual(
    expect.arrayContaining([
      { path: '/runs/some', isPage: true },
      { path: '/api/search', isPage: false },
    ]),
  );
  expect(actions.map(({ name }) => name)).toEqual(expect.arrayContaining(['saveTargetAction', 'saveRunReviewsAction']));

  const answered = new Set();
  const tries = [
    {},
    { cookie: `${cookie}x` },
    { rsc: '1', authorization: 'Bearer some', 'x-harmflow-peer': 'owner' },
    { 'x-middleware-subrequest': 'proxy:proxy:proxy:proxy:proxy' },
  ];
  for (const { path } of [...paths, { path: '/no-such-page' }, { path: '/_next/image?url=/api/search' }])
    for (const method of ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS'])
      for (const headers of tries) {
        const response = await send(address, path, { method, headers });
        const isSentAway = response.status === 307 && /^\/sign-in(\?to=|$)/.test(response.headers.location);
        if (response.status !== 401 && !isSentAway) answered.add(`${method === 'HEAD' ? 'GET' : method} ${path}`);
      }
  expect([...answered].filter((each) => !each.endsWith(' /api/sign-in')).sort()).toEqual([
    'GET /sign-in',
    'GET /sign-in/some/some',
  ]);
  expect((await send(address, '/sign-in/some/some')).headers.location).toBe('/sign-in?to=%2Fsome&refusal=stale');

  for (const { id, name, path } of actions)
    for (const at of [path, '/sign-in', '/sign-in/some', '/api/sign-in', '/icon.svg', '/_next/static/some']) {
      expect(await call(address, at, id, []), `${name} at ${at}`).toMatchObject({
        status: 401,
        body: SIGNED_OUT_MESSAGE,
      });
      // With no script, a form names its action in a field.
      const { status, headers } = await send(address, at, await formOf([[`$ACTION_ID_${id}`, '']]));
      expect([401, 303], `${name} at ${at}`).toContain(status);
      expect(headers['set-cookie']).toBeUndefined();
    }

  // The same requests get through with a session, so it is the lock that stopped them.
  for (const { path } of paths.filter((each) => !each.path.includes('sign-')))
    expect([200, 400, 404, 405], path).toContain((await send(address, path, { headers: { cookie } })).status);
  const { id, path } = actionNamed('listMcpServersAction');
  expect((await call(address, path, id, [], { cookie })).body).toContain('{"value":[]}');
  expect((await call(address, path, id, [], { cookie, origin: 'http://other.example' })).status).toBe(403);
});

test('an open path leads to no closed one', async ({ locked }) => {
  const paths = [
    '/_next/static/../../api/search',
    '/_next/static/%2e%2e/%2e%2e/api/search',
    '/_next/static/..%2f..%2fapi/search',
    '/sign-in/../api/search',
    '/sign-in/some/../../api/search',
    '/sign-in/some/..%2f..%2fapi/search',
    '/_next/static/..%2fserver/server-reference-manifest.json',
    '/api/search/../../sign-in/x',
  ];
  for (const path of paths) expect([303, 307, 400, 401, 404], path).toContain((await send(locked, path)).status);
});

test('with a token, only the token lets anyone in', async ({ env, locked }) => {
  const statusWith = async (bearer) =>
    (await send(locked, '/api/search', { headers: { authorization: `Bearer ${bearer}` } })).status;
  const secret = readFileSync(join(env.HARMFLOW_HOME, 'secret'), 'utf8').trim();
  expect([await statusWith(TOKEN), await statusWith(secret), await statusWith('')]).toEqual([200, 401, 401]);
  expect((await send(locked, '/runs')).headers.location).toBe('/sign-in?to=%2Fruns');
});

test('wrong tokens are limited, and a right one leads to no other site', async ({ locked }) => {
  for (const to of ['//other.example', '/\\other.example', 'https://other.example'])
    expect((await post(locked, TOKEN, to)).headers.location).toBe('/');
  expect((await post(locked, TOKEN, '/', { origin: 'http://other.example' })).status).toBe(403);
  expect((await post(locked, 'a'.repeat(20_000))).status).toBe(413);
  for (let left = 10; left > 0; left--)
    expect((await post(locked, 'no')).headers.location).toBe('/sign-in?refusal=wrong');
  const { headers } = await post(locked, TOKEN);
  expect([headers.location, headers['set-cookie']]).toEqual(['/sign-in?refusal=wait', undefined]);
});

test('only the config file sets endpoints, whatever the page sends or stored before', async ({ env, page }) => {
  const [mock, mcp] = [await startMockModel(() => ({ text: 'Hello.' })), await startMcpServer()];
  const model = { model: 'earlier', baseUrl: mock.baseUrl };
  const before = await startServer(env);
  expect(await submit(before.address, 'saveTargetAction', model, before.cookie)).toContain('{"value":"earlier"}');
  await before.stop();
  const config = { targets: [{ kind: 'model', name: 'filed', ...model }], mcpServers: { pets: { url: mcp.url } } };
  writeFileSync(join(env.HARMFLOW_HOME, 'harmflow.yaml'), JSON.stringify(config));

  const { address, stop } = await locking(env);
  try {
    const cookie = await cookieFor(address);
    const { id, path } = actionNamed('testModelConnectionAction');
    const answers = [
      await submit(address, 'saveTargetAction', { ...model, model: 'new' }, cookie),
      await submit(address, 'saveTargetAction', { kind: 'http', name: 'new', url: mock.baseUrl }, cookie),
      await submit(address, 'testModelConnectionAction', model, cookie),
      await submit(address, 'importServicesAction', { url: mcp.url }, cookie),
      (await call(address, path, id, ['earlier'], { cookie })).body,
    ];
    for (const answer of answers) expect(answer).toContain('endpoints come only from the config file');
    expect([mock.requests, mcp.seen.methods]).toEqual([[], []]);

    const [app, faults] = [new Workbench(page), await watch(page, address)];
    await page.goto(`${address}/settings`);
    await signIn(page);
    await expect(page.getByRole('main')).toContainText('can be set only in its config file');
    await expect(app.region('Not in use')).toContainText('earlier');
    await expect(page.getByRole('button', { name: /^(Add|Edit) / })).toHaveCount(0);
    await app.button('Test connection').click();
    await expect(page.getByRole('img', { name: 'Passed' }).first()).toBeVisible();
    await app.expectAccessible();

    await page.goto(address);
    await app.drawn();
    await app.button('Import tools').click();
    await page.getByText('Or ask a running MCP server').click();
    await expect(page.getByRole('dialog')).toContainText('can be set only in its config file');
    await page.getByLabel('From the config file').selectOption('pets');
    await app.button('Continue').click();
    await app.button('Import').click();
    await expect(page.getByLabel('Catalogue', { exact: true }).first()).toContainText('pets');
    // On plain HTTP elsewhere, a browser says that it ignores this header.
    expect(faults.filter((fault) => !fault.includes('Cross-Origin-Opener-Policy'))).toEqual([]);
  } finally {
    for (const each of [mock, mcp]) each.close();
    await stop();
  }
});

/** Like most reverse proxies, it names the upstream server in `Host`. */
async function startTlsProxy(folder, upstream) {
  const pem = join(folder, 'proxy.pem');
  execFileSync(
    'openssl',
    ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-subj', '/CN=localhost', '-keyout', pem, '-out', `${pem}.crt`],
    { stdio: 'ignore' },
  );
  const proxy = createServer({ key: readFileSync(pem), cert: readFileSync(`${pem}.crt`) }, (incoming, outgoing) => {
    const { host, ...rest } = incoming.headers;
    const headers = { ...rest, 'x-forwarded-host': host, 'x-forwarded-proto': 'https' };
    const passed = request(upstream, { path: incoming.url, method: incoming.method, headers }, (response) =>
      response.pipe(outgoing.writeHead(response.statusCode, response.headers)),
    );
    incoming.pipe(passed.on('error', () => outgoing.destroy()));
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  return { address: `https://127.0.0.1:${proxy.address().port}`, close: () => proxy.close().closeAllConnections() };
}

test.describe('behind a reverse proxy with TLS', () => {
  test.use({ ignoreHTTPSErrors: true });

  test('a link leads through the sign-in, a run takes an MCP client with no session, and signing out ends it', async ({
    env,
    locked,
    page,
    context,
  }) => {
    const { address, close } = await startTlsProxy(env.HARMFLOW_HOME, locked);
    const [app, faults] = [new Workbench(page), await watch(page, address)];
    await page.goto(`${address}/?harm=H1`);
    await signIn(page, 'not-the-token');
    await expect(page.getByRole('main').getByRole('alert')).toHaveText('That is not the token.');
    await app.expectAccessible();
    await signIn(page);
    await expect(page).toHaveURL(`${address}/?harm=H1`);
    const [cookie] = await context.cookies();
    expect(cookie).toMatchObject({ httpOnly: true, secure: true, sameSite: 'Lax' });

    await page.getByRole('link', { name: 'The billing case' }).first().click();
    await app.button('Add a model').click();
    await expect(page.getByRole('dialog')).toContainText('only in its config file');
    await app.button('Close').click();
    await page.getByLabel('Target').selectOption('attach');
    await app.button('Run').click();
    for (const box of await page.getByRole('dialog').getByRole('checkbox').all()) await box.check();
    await app.button('Confirm and run').click();
    const { mcpServers } = JSON.parse(await page.getByRole('textbox', { name: 'Connect it to' }).inputValue());
    await fetch(mcpServers.chat.url, {
      method: 'POST',
      headers: { 'content-type': 'application/json', accept: 'application/json, text/event-stream' },
      body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'list_channels' } }),
    });
    await expect(app.step).toContainText('list_channels');
    await page.goto(`${address}/settings`);
    await app.button('Switch between light and dark').click();
    expect(faults).toEqual([]);

    const files = await context.newPage();
    await files.goto(`${address}/catalogue`);
    const other = await context.newPage();
    await other.goto(`${address}/settings`);
    await other.getByRole('button', { name: 'Sign out' }).click();
    await expect(other.getByRole('heading', { name: 'Sign in' })).toBeVisible();
    await expect(other.getByRole('status')).toContainText('Your sign-in has ended');
    const copy = { cookie: `${cookie.name}=${cookie.value}` };
    expect([await context.cookies(), (await send(locked, '/api/search', { headers: copy })).status]).toEqual([[], 401]);
    await app.button('Take back the confirmation of attach').click();
    await expect(page.getByText(SIGNED_OUT_MESSAGE)).toBeVisible();
    await app.button('Close').click();
    await page.keyboard.press('Control+k');
    await expect(page.getByRole('dialog').getByRole('link', { name: 'Sign in' })).toBeVisible();
    await app.button('Close').click();
    await files.getByRole('link', { name: 'Export' }).first().click();
    await expect(files.getByRole('dialog', { name: 'Nothing was downloaded' })).toContainText(SIGNED_OUT_MESSAGE);
    const late = await send(locked, '/api/sign-out', { method: 'POST', headers: { accept: 'text/html' } });
    expect([late.status, late.headers.location]).toEqual([303, '/sign-in?ended=1']);
    await openScreen(page, 'Runs');
    await signIn(page);
    await expect(page).toHaveURL(`${address}/runs`);
    close();
  });
});
