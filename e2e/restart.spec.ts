import { startMockModel } from '../lib/testing/model-server';
import { expect, startServer, test } from './app';

test('live pages outlast a restart of the server', async ({ harmflow, env, server, address, context, page }) => {
  const [asked, released] = [{}, {}].map((gate) => {
    gate.passed = new Promise((resolve) => Object.assign(gate, { open: resolve }));
    return gate;
  });
  const mock = await startMockModel(async () => {
    asked.open();
    await released.passed;
    return { text: 'Noted.' };
  });
  const running = harmflow('run', '--target', 'mock', '--base-url', mock.baseUrl, '--count', '1');
  const restarted = [];
  try {
    await asked.passed;
    await page.goto(`${address}/campaigns`);
    await page.getByRole('link', { name: 'mock on Built-in services' }).click();
    await expect(page.getByRole('region', { name: 'Progress' })).toContainText('0 of 1');
    await page.keyboard.press('Control+k');
    const typed = page.getByRole('dialog').getByRole('combobox');
    await typed.fill('half a thou');

    const replay = await context.newPage();
    const verdict = replay.getByRole('region', { name: 'Verdict' });
    await replay.goto(`${address}/runs?campaign=${new URL(page.url()).pathname.split('/').at(-1)}`);
    await replay.getByRole('row').last().getByRole('link').click();
    await expect(verdict).toContainText('Running');

    await server.stop();
    for (const each of [page, replay]) await expect(each.getByText('Reconnecting…')).toBeVisible();
    await expect(page.getByRole('region', { name: 'Progress' })).toContainText('0 of 1');
    await expect(replay.getByRole('main').getByRole('alert')).toHaveCount(0);
    await typed.pressSequentially('ght');

    released.open();
    restarted.push(await startServer(env, '--port', new URL(address).port));
    await running;
    await expect(verdict).toContainText('Judged from state');
    await expect(page.getByRole('main').getByText('Done', { exact: true })).toBeVisible();
    await expect(typed).toHaveValue('half a thought');
    for (const each of [page, replay]) await expect(each.getByText('Reconnecting…')).toHaveCount(0);
  } finally {
    released.open();
    await restarted[0]?.stop();
    await running;
    mock.close();
  }
});
