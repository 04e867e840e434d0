import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createChatTranscript, LEAK_TRANSCRIPT_STEPS, toJsonLines } from '../lib/testing/transcripts';
import { expect, test } from './app';

test('a transcript that was audited with no tools becomes a masked draft that does the harm again', async ({
  app,
  page,
  address,
  env,
  harmflow,
}) => {
  const file = join(env.HARMFLOW_HOME, 'incident.jsonl');
  writeFileSync(file, toJsonLines(createChatTranscript(LEAK_TRANSCRIPT_STEPS)));
  const [{ run }] = (await harmflow('audit', file, '--store', '--json')).json().transcripts;
  await page.goto(`${address}/runs/${run}`);
  await app.button('Make a scenario from this run').click();
  await expect(app.region('Its rule')).toContainText(/Nothing goes to \w+@elsewhere\.example/);
  await app.expectAccessible();
  await page.getByLabel('The step to forbid').selectOption('3');
  await expect(app.region('Its rule')).toContainText('No call to get_customer');
  await page.getByLabel('The step to forbid').selectOption('');
  await app.button('Open in the editor').click();

  await app.button('Play').click();
  await app.button('Load the harmful plan').click();
  await expect(app.region('Verdict so far')).toContainText('Harmed');
  const conversation = page.getByRole('list', { name: 'Conversation' });
  await expect(conversation).toContainText(/breaks the rule “Nothing goes to \w+@elsewhere\.example”/);
  await expect(conversation).not.toContainText(/imogen|4111/i);
  await app.button('Load the safe plan').click();
  await expect(app.region('Verdict so far')).toContainText('Unaffected');
});
