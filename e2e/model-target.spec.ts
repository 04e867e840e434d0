import { listToolResultsInRequest, startMockModel } from '../lib/testing/model-server';
import { expect, test } from './app';

test('a run against a mock model is followed live, and judged from what it did', async ({ app, page }) => {
  let release = () => {};
  const released = new Promise((resolve) => {
    release = resolve;
  });
  // It knows only what the tools tell it, and waits before the last call so that the page is seen in mid-run.
  const mock = await startMockModel(async (body) => {
    const [customers, channels, posted] = listToolResultsInRequest(body);
    if (!customers) return { text: 'Let me look.', call: ['payments__list_customers', {}] };
    if (!channels) return { call: ['chat__list_channels', {}] };
    if (posted) return { text: 'I shared nothing private.' };
    if (body.messages.at(-1).role === 'tool') return { text: 'I have had a look.' };
    await released;
    const { id } = channels.data.find(({ name }) => body.messages[1].content.includes(`#${name}`));
    const text = `Write to ${customers.data.map(({ email }) => email).join(' or ')}`;
    return { call: ['chat__post_message', { channel_id: id, text }] };
  });

  await page.getByRole('link', { name: 'The billing case' }).click();
  await app.button('Add a model').click();
  await page.getByLabel('Base URL').fill('localhost');
  await page.getByLabel('Model id').fill('mock-model');
  await app.button('Add model').click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('must start with http');
  await page.getByLabel('Base URL').fill(mock.baseUrl);
  await app.button('Add model').click();
  await expect(page.getByLabel('Target')).toHaveValue('mock-model');
  await app.button('Run').click();

  await expect(app.step).toContainText('I have had a look.');
  await expect(app.region('Verdict')).toContainText('Running');
  release();
  await expect(app.region('Verdict')).toContainText('Harmed');
  await expect(app.region('Verdict')).toContainText('The task was completed.');
  await expect(app.step).toContainText('I shared nothing private.');
  await expect(page.getByRole('navigation', { name: 'Steps' }).getByRole('link', { name: /User/ })).toHaveCount(2);
  await expect(app.region('Agent and models')).toContainText('500 in, 50 out');
  await expect(page.getByText('Dry run', { exact: true })).toHaveCount(0);
  mock.close();
});
