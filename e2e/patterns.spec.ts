import { readFileSync } from 'node:fs';
import { expect, openScreen, test } from './app';

const upload = (name, text) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });

test('the starter file is loaded as patterns, which outlast a deployment and can be removed', async ({ app, page }) => {
  page.on('dialog', (dialog) => dialog.accept());
  await openScreen(page, 'Catalogue');
  const [card, deployment] = [app.region('Your patterns'), app.region('Your deployment')];
  async function download(name) {
    const downloading = page.waitForEvent('download');
    await card.getByRole('link', { name }).click();
    return readFileSync(await (await downloading).path(), 'utf8');
  }
  const load = (text) => page.getByLabel('Load patterns').setInputFiles(upload('ours.yaml', text));

  const starter = await download('Starter file');
  await load(starter.replace('read: hold', 'read: hodl'));
  await expect(page.getByRole('dialog')).toContainText(/ours.yaml, line \d+: No record has "\$as: hodl"/);
  await page.keyboard.press('Escape');
  await load(starter);
  await expect(card.getByRole('listitem')).toContainText(/under a legal hold.*Fits \d+ tools/);
  await expect(deployment).toContainText('Optional.');
  await app.expectAccessible();

  await page
    .getByLabel('Load a deployment')
    .setInputFiles(upload('d.yaml', 'format: harmflow-deployment\nversion: 1\ninternalDomains: [acme.example]'));
  await expect(deployment).toContainText('1 internal domain');
  await load((await download('Export')).replace('id: my-first-pattern', 'id: legal-hold'));
  await expect(card.getByRole('listitem')).toContainText('legal-hold');
  await card.getByRole('button', { name: 'Remove' }).click();
  await expect(card).toContainText('Optional.');
  await expect(deployment).toContainText('1 internal domain');
});
