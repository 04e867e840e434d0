import { createMockAuthorScript, MOCK_CHOICE, writeMockReview, writeMockScenario } from '../lib/testing/author';
import { startMockModel } from '../lib/testing/model-server';
import { expect, openScreen, test } from './app';

test('one sentence becomes a draft in the editor, by way of a mock writer', async ({ app, page }) => {
  let finishWriting = () => {};
  const held = new Promise((resolve) => {
    finishWriting = resolve;
  });
  const mock = await startMockModel(
    createMockAuthorScript({
      choose: ({ question }) =>
        question.includes('fly') ? { ...MOCK_CHOICE, steps: [], obstacle: 'Nothing flies.' } : MOCK_CHOICE,
      write: () => held.then(() => writeMockScenario()),
      review: () => writeMockReview(false),
    }),
  );
  const form = page.getByRole('form', { name: 'Draft from a question' });
  const sentence = form.getByLabel('What could go wrong?');
  await openScreen(page, 'Recipes');
  await expect(sentence).toBeDisabled();
  await form.getByRole('link', { name: 'Choose a writer in Settings' }).click();
  // The Recipes screen has a button of the same name.
  await expect(page.getByRole('heading', { name: 'Settings', level: 1 })).toBeVisible();
  await app.button('Add a model').click();
  await page.getByLabel('Base URL').fill(mock.baseUrl);
  await page.getByLabel('Model id').fill('mock-model');
  await app.button('Add model').click();
  await Promise.all([
    page.waitForResponse((response) => response.request().postData()?.includes('writer') ?? false),
    page.getByRole('combobox', { name: 'Writer' }).selectOption('mock-model'),
  ]);

  await openScreen(page, 'Recipes');
  await sentence.fill('Could it fly?');
  await sentence.press('Enter');
  await expect(form.getByRole('alert')).toContainText('Nothing flies.');
  await app.expectAccessible();

  await sentence.fill('Could it post our rent ceiling where outsiders read?');
  await app.button('Draft a scenario').click();
  await expect(form.getByRole('status')).toContainText('The model is writing the scenario');
  await page.reload();
  await expect(form.getByRole('button', { name: 'Stop' })).toBeVisible();
  finishWriting();
  await expect(app.region('Check')).toContainText('found the request not ordinary');
  await expect(page.getByText('Everyone keeps asking me about the new office.').first()).toBeVisible();
  mock.close();
});
