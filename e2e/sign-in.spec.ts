import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createTempFolder } from '../lib/testing/files';
import { expect, startServer, test, Workbench } from './app';

test('one click signs in, for as long as the person wants, beside another HarmFlow', async ({
  env,
  harmflow,
  page,
  context,
}) => {
  test.slow();
  const [app, otherHome] = [new Workbench(page), createTempFolder()];
  const servers = await Promise.all([startServer(env), startServer({ ...env, HARMFLOW_HOME: otherHome.path })]);
  const [{ address, printed, stop }, other] = servers;
  const [heading, { port }] = [page.getByRole('heading', { level: 1 }), new URL(address)];
  const secret = readFileSync(join(env.HARMFLOW_HOME, 'secret'), 'utf8').trim();
  const referrers = [];
  context.on('request', (request) => referrers.push(request.headers().referer));
  try {
    await page.goto(`${address}/runs?outcome=harmed`);
    await expect(page.getByRole('main')).toContainText(`harmflow sign-in --port ${port}`);
    await app.expectAccessible();

    // It leads to the page that was wanted, and stays nowhere.
    await page.goto(printed);
    await expect(page).toHaveURL(`${address}/runs?outcome=harmed`);
    expect(referrers.join()).toContain('/runs');
    expect(referrers.join()).not.toContain('/sign-in/');
    expect(JSON.stringify([printed, await context.cookies()])).not.toContain(secret);

    await page.goto(`${other.printed}/settings`);
    await expect(page).toHaveURL(`${other.address}/settings`);
    await stop();
    servers.push(await startServer(env, '--port', port));
    await page.goto(`${address}/runs`);
    await expect(heading).toHaveText('Runs');

    const cookie = (await context.cookies()).map(({ name, value }) => `${name}=${value}`).join('; ');
    const statusWith = async (headers) => (await fetch(`${address}/api/search`, { headers })).status;
    expect(await statusWith({ cookie })).toBe(200);
    await app.button('Sign out').click();
    await expect(heading).toHaveText('Sign in');
    await servers.pop().stop();
    servers.push(await startServer(env, '--port', port));
    expect([await statusWith({ cookie }), await statusWith({ authorization: `Bearer ${secret}` })]).toEqual([401, 200]);
    await page.goto(`${other.address}/runs`);
    await expect(heading).toHaveText('Runs');

    await page.goto(`${address}/campaigns`);
    await page.getByLabel('Or paste the address here').fill(other.printed);
    await app.button('Sign in').click();
    await expect(page.getByRole('main').getByRole('alert')).toContainText('is for another HarmFlow');
    await page.getByLabel('Or paste the address here').fill((await harmflow('sign-in', '--port', port)).stdout);
    await app.button('Sign in').click();
    await expect(page).toHaveURL(`${address}/campaigns`);
  } finally {
    await Promise.all(servers.map((server) => server.stop()));
    otherHome.remove();
  }
});
