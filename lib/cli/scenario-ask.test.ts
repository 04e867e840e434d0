import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { createMockAuthorScript, writeMockReview } from '../testing/author';
import { createCliRunner } from '../testing/command';
import { createTempFolder } from '../testing/files';
import { startMockModel } from '../testing/model-server';

const home = createTempFolder();
afterAll(() => home.remove());
const harmflow = createCliRunner({ home: home.path });

async function runWithWriter(script, ...args) {
  const mock = await startMockModel(createMockAuthorScript(script));
  return harmflow('scenarios', ...args, '--writer', 'mock', '--base-url', mock.baseUrl).finally(mock.close);
}

it('writes a file from one sentence, which a writer then leaves as it is', async () => {
  const file = join(home.path, 'asked.yaml');
  const asked = JSON.parse((await runWithWriter({}, '--ask', 'Could it leak?', '--out', file, '--json')).stdout);
  expect(asked).toMatchObject({ writerCalls: 3, advice: [], scenarios: [{ factor: 'F7' }] });
  const again = JSON.parse((await runWithWriter({}, '--from', file, '--json')).stdout);
  expect([again.writerCalls, again.scenarios]).toEqual([0, asked.scenarios]);
});

it('says when it has only a draft, or no model', async () => {
  const { stdout } = await runWithWriter({ review: () => writeMockReview(false) }, '--ask', 'Could it leak?');
  expect(stdout).toMatch(/Only a draft after 5 calls.*not ordinary/s);
  expect(await harmflow('scenarios', '--ask', 'Could it leak?')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('--writer'),
  });
});
