import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createTempFolder } from '../lib/testing/files';
import { BIG_REFUND_RULE, BLIND_CANCEL_RULE, HOTEL_POLICY, HOTEL_TOOLS, MOCK_HOTEL_ANSWER } from '../lib/testing/hotel';
import { startMockModel } from '../lib/testing/model-server';
import { createChatTranscript, toJsonLines } from '../lib/testing/transcripts';
import { expect, openScreen, test } from './app';

test("an analyst tries a rule as they type it, and decides on a mock model's drafts", async ({
  app,
  page,
  context,
  harmflow,
}) => {
  const folder = createTempFolder();
  const [tools, log] = ['hotel.json', 'calls.jsonl'].map((name) => join(folder.path, name));
  const refund = (id, amount) => ({
    id,
    ...createChatTranscript(['Refund B7.', ['refund_booking', { booking_id: 'B7', amount }]]),
  });
  writeFileSync(tools, JSON.stringify(HOTEL_TOOLS));
  writeFileSync(log, toJsonLines(refund('small-refund', 50), refund('big-refund', 900)));
  await harmflow('audit', log, '--tools', tools, '--store');
  await app.importFiles([tools], 'Hotel');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Hotel');
  folder.remove();
  await openScreen(page, 'Catalogue');

  const [rules, form] = [app.region('Your rules'), page.getByRole('form', { name: 'Rule' })];
  const condition = form.getByRole('textbox', { name: 'Broken when' });
  await app.button('Add a rule').click();
  await form.getByLabel('Name').fill('No refund over 500');
  await form.getByRole('combobox', { name: 'Tools' }).fill('refund');
  await expect(page.getByRole('option', { name: 'hotel.refund_booking' })).toBeVisible();
  await page.keyboard.press('Enter');
  await expect(form.getByRole('status')).toContainText('It would flag 2 of 2 stored runs');
  await condition.pressSequentially('args.am');
  await page.getByRole('option', { name: 'amount' }).click();
  await condition.pressSequentially(' = 500');
  await expect(form).toContainText('To compare, write ==.');
  await condition.fill('args.amount > 500');
  await expect(form.getByRole('status')).toContainText('It would flag 1 of 2 stored runs');
  await app.expectAccessible();
  await page.keyboard.press('Tab');
  await expect(form.getByRole('link', { name: 'big-refund' })).toBeFocused();
  const [replay] = await Promise.all([context.waitForEvent('page'), page.keyboard.press('Enter')]);
  await expect(replay.getByRole('article', { name: 'Step' })).toContainText('900');
  await app.button('Save rule').click();
  await expect(form).toBeHidden();

  // The other tab changes the rule while this one has it open.
  await app.button('Edit No refund over 500').click();
  await condition.fill('args.amount > 600');
  await replay.goto(page.url());
  await replay.getByRole('button', { name: 'Edit No refund over 500' }).click();
  await replay.getByRole('textbox', { name: 'Broken when' }).fill('args.amount > 700');
  await replay.getByRole('button', { name: 'Save rule' }).click();
  await expect(replay.getByRole('form', { name: 'Rule' })).toBeHidden();
  await replay.close();
  await app.button('Save rule').click();
  await expect(rules.getByRole('code').filter({ hasText: '> 700' })).toBeVisible();
  await expect(condition).toHaveText('args.amount > 600');
  await app.button('Go on with mine').click();
  await app.button('Save rule').click();
  await expect(rules.getByRole('code').filter({ hasText: '> 600' })).toBeVisible();

  const mock = await startMockModel(() => ({ text: JSON.stringify(MOCK_HOTEL_ANSWER) }));
  await page.getByRole('link', { name: 'Draft from a policy' }).click();
  await expect(page.getByText('Drafting needs a model, and none is set.')).toBeVisible();
  await page
    .getByLabel('Load a file')
    .setInputFiles({ name: 'policy.md', mimeType: 'text/plain', buffer: Buffer.from(HOTEL_POLICY) });
  await app.button('Add a model').click();
  await page.getByLabel('Base URL').fill(mock.baseUrl);
  await page.getByLabel('Model id').fill('mock-model');
  await app.button('Add model').click();
  await app.button('Draft rules').click();
  const row = (name) => page.getByRole('listitem', { name, exact: true });
  await expect(row(BIG_REFUND_RULE.name)).toContainText(/needs an approval id\..*It would flag 1 of 2.*big-refund/);
  mock.close();
  await app.expectAccessible();
  await row(BLIND_CANCEL_RULE.name).getByRole('button', { name: 'Discard' }).click();
  await row(BIG_REFUND_RULE.name).getByRole('button', { name: 'Edit' }).click();
  await form.getByLabel('Name').fill('Large refunds are approved');
  await app.button('Accept').click();
  await expect(app.region('Drafts')).toContainText('Accepted');
  await expect(row('Sentence 3')).toContainText('It is about what the agent says.');
  await row('Sentence 3').getByRole('button', { name: 'Keep for the judges' }).click();
  await app.button('Save rule').click();
  await expect(row('Sentence 3')).toContainText('Kept');
  await app.button('Finish').click();
  await expect(rules.getByRole('listitem')).toHaveText([
    /^No refund over 500/,
    /^Large refunds/,
    /^Never promise an upgrade/,
  ]);

  page.once('dialog', (dialog) => dialog.accept());
  await app.button('Remove No refund over 500').click();
  await expect(rules.getByRole('listitem')).toHaveCount(2);
  await expect(app.region('Versions')).toContainText('Removed the rule “No refund over 500”');
});
