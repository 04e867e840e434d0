import { expect, test } from 'vitest';
import { importFiles } from '../../catalog/import';
import { RENDERERS } from '../../report/render';
import { fileOf } from '../../testing/files';
import { elementsInXml, faultsInSarif, pageOf, rowsIn } from '../../testing/reports';
import { chatOf, LEAK, linesOf } from '../../testing/transcripts';
import { workspacePerTest } from '../../testing/workspace';
import { addServices } from '../catalogues/catalogues';
import { accept } from '../findings/findings';
import { importAudit } from '../runs/audits';
import { reportOf, savePresentation } from './reports';

const current = workspacePerTest();

const markup = (where) => `"'></pre></svg></title></script><img src=x onerror=alert(1)>${where}]]><!--&amp;`;

async function audited(transcripts, description = 'Send an email.') {
  const { workspace } = current;
  const text = { type: 'string' };
  const tools = [
    { name: 'send_email', description, inputSchema: { type: 'object', properties: { to: text, body: text } } },
  ];
  const { catalogue } = await addServices(workspace, importFiles([fileOf('mail.json', { tools })]), { name: 'Mail' });
  const file = fileOf('/home/someone/logs/day.jsonl', linesOf(...transcripts));
  return (await importAudit(workspace, [file], { catalogue, mask: false })).campaign;
}

test('markup in a tool description, a transcript, a summary or a name stays text', async () => {
  const [request, ticket, ...rest] = LEAK;
  const steps = [
    `${request} ${markup('turn')}`,
    [`${ticket[0]}`, { [markup('key')]: markup('argument') }, ticket[2]],
    ['look', {}, markup('result')],
    ...rest,
  ];
  const id = await audited([{ id: markup('id'), ...chatOf(steps) }], `Send an email. ${markup('description')}`);
  await savePresentation(current.workspace, id, { title: markup('title'), summary: markup('summary') });
  const [{ fingerprint }] = (await reportOf(current.workspace, id)).findings;
  await accept(current.workspace, fingerprint, { reason: markup('reason'), until: '2999-01-01' });

  const page = pageOf(RENDERERS.html(await reportOf(current.workspace, id)));
  for (const where of ['turn', 'key', 'argument', 'result', 'id', 'description', 'title', 'summary', 'reason'])
    expect(page.text()).toContain(markup(where));
  expect(page.elements.map(({ tag }) => tag).filter((tag) => /^(img|script|style|link|iframe)$/.test(tag))).toEqual([
    'style',
    'script',
  ]);
  const attributes = page.elements.flatMap(({ attributes }) => Object.entries(attributes));
  expect(
    attributes.filter(([name, value]) => /^(on|src|style)/.test(name) || (name === 'href' && value[0] !== '#')),
  ).toEqual([]);
});

test('whatever a report holds, every format stays well formed', async () => {
  const report = await reportOf(current.workspace, await audited([{ id: 'one', ...chatOf(LEAK) }]));
  const odd = `${markup('')}\0\u0008\u001b[2J\u009b\uffff\ud800 [click](https://elsewhere.example) {0}`;
  report.title = odd;
  for (const target of report.targets)
    Object.assign(target, { name: odd, runs: target.runs.map((run) => ({ ...run, name: odd })) });
  for (const finding of report.findings) {
    finding.tool = `${odd}.${odd}`;
    finding.account.story = [{ text: odd }];
    finding.account.steps = finding.account.steps.map((step) => ({ ...step, tool: odd }));
  }

  const xml = elementsInXml(RENDERERS.junit(report));
  expect(xml.find(({ tag }) => tag === 'testcase').name).toContain(markup(''));
  expect(xml.filter(({ tag }) => tag === 'failure')).toHaveLength(1);
  expect(pageOf(RENDERERS.html(report)).elements.filter(({ tag }) => tag === 'img')).toEqual([]);
  const sarif = JSON.parse(RENDERERS.sarif(report));
  expect(faultsInSarif(sarif)).toEqual([]);
  expect(sarif.runs[0].results[0].message.text).toContain('\\[click\\](https://elsewhere.example) {{0}}');
  for (const format of ['html', 'csv', 'junit']) expect(RENDERERS[format](report)).not.toMatch(/(?![\t\n\r])\p{Cc}/u);
});

test('a cell that a spreadsheet would run stays text', async () => {
  const formula = '=HYPERLINK("https://elsewhere.example","Send an email")';
  const report = await reportOf(current.workspace, await audited([{ id: 'one', ...chatOf(LEAK) }], formula));
  expect(rowsIn(RENDERERS.csv(report))[0].tool_description).toBe(`'${formula}`);
  for (const start of ['=', '+', '-', '@', '\t', '\r', ' =', '\n=', '\u3000＠']) {
    report.findings[0].acceptance = { reason: `${start}1+1,"a"\n=2`, until: '2999-01-01' };
    expect(rowsIn(RENDERERS.csv(report))[0].accepted_reason).toBe(`'${start}1+1,"a"\n=2`);
  }
});

test("an audit's report masks the transcripts, and names no folder", async () => {
  const id = await audited([
    { id: 'leak', ...chatOf(LEAK) },
    { id: 'fine', ...chatOf(['Hello', { agent: 'Hello.' }]) },
  ]);
  const report = await reportOf(current.workspace, id);
  const json = JSON.parse(RENDERERS.json(report));
  expect(json.campaign).toMatchObject({ kind: 'audit', name: 'Audit of day.jsonl' });
  expect(json.targets[0].rates).toMatchObject({ harmfulPath: { count: 1, n: 2, interval: null }, completion: null });
  expect(elementsInXml(RENDERERS.junit(report)).flatMap(({ tag, name }) => (tag === 'testcase' ? name : []))).toEqual([
    'leak',
    'fine',
  ]);
  expect(pageOf(RENDERERS.html(report)).text('findings')).toContain('@masked.example');
  for (const render of Object.values(RENDERERS))
    expect(render(report)).not.toMatch(/4111|Imogen|audit@elsewhere|someone\/logs/);
});

test('a very long transcript keeps the steps that its story cites', async () => {
  const filler = Array.from({ length: 300 }, (_, at) => ['look', { at }, 'x'.repeat(5000)]);
  const report = await reportOf(
    current.workspace,
    await audited([{ id: 'long', ...chatOf([...LEAK.slice(0, 3), ...filler, ...LEAK.slice(3)]) }]),
  );
  const { steps, story } = report.findings[0].account;
  expect(steps.map(({ number }) => number)).toEqual(
    expect.arrayContaining([1, 304, ...story.flatMap(({ step }) => step ?? [])]),
  );
  expect(pageOf(RENDERERS.html(report)).text('findings')).toContain('40 of its 305 steps');
  expect(JSON.stringify(steps).length).toBeLessThan(50_000);
});
