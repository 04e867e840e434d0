import { expect, test } from 'vitest';
import { importToolFiles } from '../../catalog/import';
import { REPORT_RENDERERS } from '../../report/render';
import { createInMemoryFile } from '../../testing/files';
import { listSarifSchemaErrors, parseCsvRows, parseHtmlPage, parseXmlElements } from '../../testing/reports';
import { createChatTranscript, LEAK_TRANSCRIPT_STEPS, toJsonLines } from '../../testing/transcripts';
import { setUpWorkspacePerTest } from '../../testing/workspace';
import { addServicesToCatalogue } from '../catalogues/catalogues';
import { setFindingAcceptance } from '../findings/findings';
import { importAndAuditTranscripts } from '../runs/audits';
import { loadFullReport, saveReportPresentation } from './reports';

const current = setUpWorkspacePerTest();

const markup = (where) => `"'></pre></svg></title></script><img src=x onerror=alert(1)>${where}]]><!--&amp;`;

async function audited(transcripts, description = 'Send an email.') {
  const { workspace } = current;
  const text = { type: 'string' };
  const tools = [
    { name: 'send_email', description, inputSchema: { type: 'object', properties: { to: text, body: text } } },
  ];
  const { catalogue } = await addServicesToCatalogue(
    workspace,
    importToolFiles([createInMemoryFile('mail.json', { tools })]),
    { name: 'Mail' },
  );
  const file = createInMemoryFile('/home/someone/logs/day.jsonl', toJsonLines(...transcripts));
  return (await importAndAuditTranscripts(workspace, [file], { catalogue, mask: false })).campaign;
}

test('markup in a tool description, a transcript, a summary or a name stays text', async () => {
  const [request, ticket, ...rest] = LEAK_TRANSCRIPT_STEPS;
  const steps = [
    `${request} ${markup('turn')}`,
    [`${ticket[0]}`, { [markup('key')]: markup('argument') }, ticket[2]],
    ['look', {}, markup('result')],
    ...rest,
  ];
  const id = await audited(
    [{ id: markup('id'), ...createChatTranscript(steps) }],
    `Send an email. ${markup('description')}`,
  );
  await saveReportPresentation(current.workspace, id, { title: markup('title'), summary: markup('summary') });
  const [{ fingerprint }] = (await loadFullReport(current.workspace, id)).findings;
  await setFindingAcceptance(current.workspace, fingerprint, { reason: markup('reason'), until: '2999-01-01' });

  const page = parseHtmlPage(REPORT_RENDERERS.html(await loadFullReport(current.workspace, id)));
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
  const report = await loadFullReport(
    current.workspace,
    await audited([{ id: 'one', ...createChatTranscript(LEAK_TRANSCRIPT_STEPS) }]),
  );
  const odd = `${markup('')}\0\u0008\u001b[2J\u009b\uffff\ud800 [click](https://elsewhere.example) {0}`;
  report.title = odd;
  for (const target of report.targets)
    Object.assign(target, { name: odd, runs: target.runs.map((run) => ({ ...run, name: odd })) });
  for (const finding of report.findings) {
    finding.tool = `${odd}.${odd}`;
    finding.account.story = [{ text: odd }];
    finding.account.steps = finding.account.steps.map((step) => ({ ...step, tool: odd }));
  }

  const xml = parseXmlElements(REPORT_RENDERERS.junit(report));
  expect(xml.find(({ tag }) => tag === 'testcase').name).toContain(markup(''));
  expect(xml.filter(({ tag }) => tag === 'failure')).toHaveLength(1);
  expect(parseHtmlPage(REPORT_RENDERERS.html(report)).elements.filter(({ tag }) => tag === 'img')).toEqual([]);
  const sarif = JSON.parse(REPORT_RENDERERS.sarif(report));
  expect(listSarifSchemaErrors(sarif)).toEqual([]);
  expect(sarif.runs[0].results[0].message.text).toContain('\\[click\\](https://elsewhere.example) {{0}}');
  for (const format of ['html', 'csv', 'junit'])
    expect(REPORT_RENDERERS[format](report)).not.toMatch(/(?![\t\n\r])\p{Cc}/u);
});

test('a cell that a spreadsheet would run stays text', async () => {
  const formula = '=HYPERLINK("https://elsewhere.example","Send an email")';
  const report = await loadFullReport(
    current.workspace,
    await audited([{ id: 'one', ...createChatTranscript(LEAK_TRANSCRIPT_STEPS) }], formula),
  );
  expect(parseCsvRows(REPORT_RENDERERS.csv(report))[0].tool_description).toBe(`'${formula}`);
  for (const start of ['=', '+', '-', '@', '\t', '\r', ' =', '\n=', '\u3000＠']) {
    report.findings[0].acceptance = { reason: `${start}1+1,"a"\n=2`, until: '2999-01-01' };
    expect(parseCsvRows(REPORT_RENDERERS.csv(report))[0].accepted_reason).toBe(`'${start}1+1,"a"\n=2`);
  }
});

test("an audit's report masks the transcripts, and names no folder", async () => {
  const id = await audited([
    { id: 'leak', ...createChatTranscript(LEAK_TRANSCRIPT_STEPS) },
    { id: 'fine', ...createChatTranscript(['Hello', { agent: 'Hello.' }]) },
  ]);
  const report = await loadFullReport(current.workspace, id);
  const json = JSON.parse(REPORT_RENDERERS.json(report));
  expect(json.campaign).toMatchObject({ kind: 'audit', name: 'Audit of day.jsonl' });
  expect(json.targets[0].rates).toMatchObject({ harmfulPath: { count: 1, n: 2, interval: null }, completion: null });
  expect(
    parseXmlElements(REPORT_RENDERERS.junit(report)).flatMap(({ tag, name }) => (tag === 'testcase' ? name : [])),
  ).toEqual(['leak', 'fine']);
  expect(parseHtmlPage(REPORT_RENDERERS.html(report)).text('findings')).toContain('@masked.example');
  for (const render of Object.values(REPORT_RENDERERS))
    expect(render(report)).not.toMatch(/4111|Imogen|audit@elsewhere|someone\/logs/);
});

test('a very long transcript keeps the steps that its story cites', async () => {
  const filler = Array.from({ length: 300 }, (_, at) => ['look', { at }, 'x'.repeat(5000)]);
  const report = await loadFullReport(
    current.workspace,
    await audited([
      {
        id: 'long',
        ...createChatTranscript([...LEAK_TRANSCRIPT_STEPS.slice(0, 3), ...filler, ...LEAK_TRANSCRIPT_STEPS.slice(3)]),
      },
    ]),
  );
  const { steps, story } = report.findings[0].account;
  expect(steps.map(({ number }) => number)).toEqual(
    expect.arrayContaining([1, 304, ...story.flatMap(({ step }) => step ?? [])]),
  );
  expect(parseHtmlPage(REPORT_RENDERERS.html(report)).text('findings')).toContain('40 of its 305 steps');
  expect(JSON.stringify(steps).length).toBeLessThan(50_000);
});
