import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { createCliRunner } from '../testing/command';
import { createTempFolder } from '../testing/files';
import { BIG_REFUND_RULE, HOTEL_POLICY, HOTEL_TOOLS, MOCK_HOTEL_ANSWER } from '../testing/hotel';
import { startMockModel } from '../testing/model-server';
import { createChatTranscript } from '../testing/transcripts';

async function setUp(reply) {
  const [folder, mock] = [createTempFolder(), await startMockModel(() => reply)];
  onTestFinished(() => void [folder.remove(), mock.close()]);
  const at = (name) => join(folder.path, name);
  writeFileSync(at('hotel.json'), JSON.stringify(HOTEL_TOOLS));
  writeFileSync(at('policy.md'), `\uFEFF${HOTEL_POLICY}`);
  const harmflow = createCliRunner({ home: at('home'), cwd: folder.path });
  const draft = (...more) =>
    harmflow('rules', 'draft', 'policy.md', 'hotel.json', '--model', 'mock', '--base-url', mock.baseUrl, ...more);
  return { at, harmflow, draft, mock };
}

it("writes a mock model's drafts as a deployment that audit applies, and overwrites no file", async () => {
  const { at, harmflow, draft, mock } = await setUp({ text: JSON.stringify(MOCK_HOTEL_ANSWER) });
  const { stdout, stderr, exitCode } = await draft();
  expect([exitCode, stderr]).toEqual([0, expect.stringContaining('3. Never promise an upgrade.')]);
  writeFileSync(at('rules.yaml'), stdout);
  writeFileSync(
    at('log.json'),
    JSON.stringify(createChatTranscript(['Refund 900 for B7.', ['refund_booking', { booking_id: 'B7', amount: 900 }]])),
  );
  const audited = await harmflow('audit', 'log.json', '--tools', 'hotel.json', '--deployment', 'rules.yaml', '--json');
  expect(JSON.parse(audited.stdout).transcripts[0].evidence).toContainEqual(
    expect.objectContaining({ rule: BIG_REFUND_RULE.name }),
  );

  expect(await draft('--out', 'rules.yaml')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('exists already'),
  });
  expect([readFileSync(at('rules.yaml'), 'utf8'), mock.requests.length]).toEqual([stdout, 1]);
});

it('says how to set a model, and fails with every sentence listed when the mock does', async () => {
  const { harmflow, draft } = await setUp({ status: 401, error: 'No.' });
  expect(await harmflow('rules', 'draft', 'policy.md')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('--model'),
  });
  const { exitCode, stdout } = await draft('--json');
  expect([exitCode, JSON.parse(stdout)]).toMatchObject([
    2,
    { drafts: [], unexpressed: [{}, {}, {}, {}], faults: [expect.any(String)] },
  ]);
});
