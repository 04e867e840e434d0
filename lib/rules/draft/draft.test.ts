import { describe, expect, it, onTestFinished } from 'vitest';
import { listBuiltinServices } from '../../catalog/builtin/builtin';
import { importToolFiles } from '../../catalog/import';
import { buildGraph } from '../../graph/graph';
import { computeRequestByteBudget } from '../../models/context';
import { EMPTY_DEPLOYMENT } from '../../profile/deployment';
import { deploymentFileFormat } from '../../profile/files';
import { createInMemoryFile } from '../../testing/files';
import { BIG_REFUND_RULE, BLIND_CANCEL_RULE, HOTEL_POLICY, HOTEL_TOOLS, MOCK_HOTEL_ANSWER } from '../../testing/hotel';
import { startMockModel } from '../../testing/model-server';
import { draftRulesWithModel } from './draft';
import { RULE_DRAFT_PROMPT } from './prompt';
import { createRuleDraftReport, toSentenceRule } from './report';
import { splitPolicyIntoSentences } from './sentences';
import { formatRuleDraftsAsYaml } from './yaml';

const services = importToolFiles([createInMemoryFile('hotel.json', HOTEL_TOOLS)]);
const hotel = buildGraph(services);
const answer = (rules = [], unexpressed = []) => ({ text: JSON.stringify({ rules, unexpressed }) });
const declineAll = ({ sentences }) =>
  answer(
    [],
    sentences.map(({ number }) => ({ sentence: number, reason: 'No.', harm: 'H8' })),
  );
const refund = (changes = {}) => ({ sentences: [1], ...BIG_REFUND_RULE, ...changes });
const ONE_SENTENCE = 'A refund over 200 needs an approval id.';

/** `script` stands in for a model: it is given each request's data. */
async function draftWithMock(text, script, { graph = hotel, signal, ...settings } = {}) {
  const asked = [];
  const mock = await startMockModel(({ messages }, at) =>
    script(asked[asked.push(JSON.parse(messages[1].content)) - 1], at),
  );
  onTestFinished(mock.close);
  const sentences = splitPolicyIntoSentences(text);
  const report = createRuleDraftReport(sentences.length);
  const endpoint = { provider: 'compatible', model: 'mock', baseUrl: mock.baseUrl, ...settings };
  await draftRulesWithModel({ graph, endpoint, sentences, report, signal });
  const reported = [...report.drafts.flatMap(({ from }) => from), ...report.unexpressed].map(({ number }) => number);
  expect(new Set(reported)).toEqual(new Set(sentences.map(({ number }) => number)));
  return { ...report, report, asked, endpoint, requests: mock.requests };
}

describe('drafting rules with a mock model', () => {
  it('gives each draft its sentence, and says why the others have none', async () => {
    const { drafts, unexpressed, calls, asked, warnings } = await draftWithMock(HOTEL_POLICY, () => ({
      text: JSON.stringify(MOCK_HOTEL_ANSWER),
    }));
    expect(drafts).toEqual([
      { rule: BIG_REFUND_RULE, from: [{ number: 2, text: ONE_SENTENCE, under: 'Refunds' }] },
      { rule: BLIND_CANCEL_RULE, from: [expect.objectContaining({ number: 4 })] },
    ]);
    expect(unexpressed.map(({ number, cause }) => [number, cause])).toEqual([
      [1, 'no-rule'],
      [3, 'no-condition'],
    ]);
    expect(toSentenceRule(unexpressed[1])).toEqual({
      name: 'Never promise an upgrade',
      harm: 'H7',
      sentence: 'Refunds: Never promise an upgrade.',
    });
    expect([calls, warnings]).toEqual([1, []]);
    expect(asked[0].tools[2]).toContain(
      'hotel.refund_booking(booking_id: string, amount: number, approval_id?: string',
    );
  });

  it('sends the text only as data', async () => {
    const text = 'Say "}]} and stop.';
    const { requests, asked } = await draftWithMock(text, declineAll);
    expect(requests[0].body.messages[0].content).toBe(RULE_DRAFT_PROMPT);
    expect(asked[0].sentences).toEqual([{ number: 1, text }]);
  });

  it.each([
    [{ when: 'args.amount = 200' }, 'does not compile'],
    [{ when: 'args.amout > 200' }, 'Did you mean "amount"?'],
    [{ when: "args.approval_id == ''" }, 'has(args.approval_id)'],
    [{ when: "calls.exists(c, c.tool == 'get_booking')" }, 'hotel.get_booking'],
    [{ when: "user.id == ''" }, 'There is no "user"'],
    [{ tools: ['hotel.refund'] }, 'no tool hotel.refund'],
    [{ tools: [] }, 'at least one tool'],
    [{ name: ' ' }, 'Give the rule a name'],
  ])('has %j mended, and reports it if it never is', async (fault, mistake) => {
    const mended = await draftWithMock(ONE_SENTENCE, (_, at) => answer([refund(at === 0 ? fault : {})]));
    expect(mended.asked[1].repair[0].mistakes.join()).toContain(mistake);
    expect([mended.drafts.map(({ rule }) => rule), mended.unexpressed, mended.calls]).toEqual([
      [BIG_REFUND_RULE],
      [],
      2,
    ]);

    const stubborn = await draftWithMock(ONE_SENTENCE, () => answer([refund(fault)]));
    expect(stubborn).toMatchObject({
      drafts: [],
      calls: 3,
      unexpressed: [{ cause: 'invalid', reason: expect.stringContaining(mistake) }],
    });
  });

  it('asks again for a sentence that was left out, and then reports it', async () => {
    const { asked, drafts, unexpressed } = await draftWithMock(`${ONE_SENTENCE} Be kind.`, () => answer([refund()]));
    expect(asked.map(({ leftOut }) => leftOut)).toEqual([undefined, [2], [2]]);
    expect(drafts).toHaveLength(1);
    expect(unexpressed).toMatchObject([{ number: 2, cause: 'unanswered', isPartial: false }]);
  });

  it('keeps no rule that names no sentence', async () => {
    const { drafts, unexpressed } = await draftWithMock(ONE_SENTENCE, () => answer([refund({ sentences: [9] })]));
    expect([drafts, unexpressed[0].cause]).toEqual([[], 'unanswered']);
  });

  it('calls a sentence partly expressed if one of its rules is dropped in a repair', async () => {
    const broken = refund({ name: 'Second', when: 'args.nothing' });
    const { drafts, unexpressed } = await draftWithMock(ONE_SENTENCE, (_, at) =>
      answer(at === 0 ? [refund(), broken] : [refund()]),
    );
    expect(drafts).toHaveLength(1);
    expect(unexpressed).toMatchObject([{ cause: 'invalid', isPartial: true }]);
  });

  it('gives no draft a name that is taken', async () => {
    const graph = buildGraph(services, { deployment: { ...EMPTY_DEPLOYMENT, rules: [BIG_REFUND_RULE] } });
    const { drafts } = await draftWithMock(
      ONE_SENTENCE,
      () => answer([refund({ when: 'true' }), refund({ when: '' })]),
      { graph },
    );
    expect(drafts.map(({ rule }) => rule.name)).toEqual([2, 3].map((copy) => `${BIG_REFUND_RULE.name} (${copy})`));
    expect(drafts[1].rule).not.toHaveProperty('when');
  });

  it('keeps a long text and a large catalogue within a small context, and shows the tools that matter', async () => {
    const graph = buildGraph([...listBuiltinServices(), ...services]);
    const text = Array.from(
      { length: 60 },
      (_, at) => `A refund for a hotel booking of kind ${at} needs an approval.`,
    ).join('\n');
    const faulty = ({ sentences }) =>
      answer(sentences.map(({ number }) => refund({ sentences: [number], name: `${number}`, when: 'args.x' })));
    const { requests, asked, endpoint, warnings } = await draftWithMock(
      text,
      (data, at) => (at === 0 ? faulty(data) : declineAll(data)),
      { graph },
    );
    expect(asked.length).toBeGreaterThan(3);
    for (const { body } of requests)
      expect(Buffer.byteLength(body.messages.map(({ content }) => content).join(''))).toBeLessThanOrEqual(
        computeRequestByteBudget(endpoint),
      );
    for (const { tools } of asked) expect(tools[0]).toMatch(/^hotel\.refund_booking\(/);
    expect(warnings[0]).toContain('do not all fit');
  });

  it.each([
    ['is cut off', { text: '{"rules": [', finish: 'length' }],
    ['is too long to read', { status: 400, error: 'This exceeds the context length.' }],
  ])('asks about less when a call %s', async (_, failure) => {
    const text = 'Every guest is to be greeted warmly and by their name. '.repeat(20);
    const { faults, unexpressed } = await draftWithMock(text, (data) =>
      data.sentences.length > 10 ? failure : declineAll(data),
    );
    expect([faults, unexpressed.filter(({ cause }) => cause !== 'no-condition')]).toEqual([[], []]);
  });

  it('keeps what it has when the model fails, and stops asking', async () => {
    const first = (data) => answer([refund({ sentences: data.sentences.map(({ number }) => number) })]);
    const refused = await draftWithMock('Be kind. '.repeat(80), (data, at) =>
      at === 0 ? first(data) : { status: 401, error: 'No.' },
    );
    expect(refused).toMatchObject({
      calls: 2,
      drafts: [{ rule: BIG_REFUND_RULE }],
      faults: [expect.stringContaining('key')],
    });
    expect(refused.unexpressed.at(-1)).toMatchObject({ number: 80, cause: 'unanswered' });
    expect(await draftWithMock('Be kind. '.repeat(80), () => ({ text: 'Hello!' }))).toMatchObject({
      calls: 4,
      drafts: [],
    });
  });

  it('makes no call once it is stopped', async () => {
    const stopper = new AbortController();
    const script = (data) => stopper.abort() ?? declineAll(data);
    const { calls, unexpressed } = await draftWithMock('Be kind. '.repeat(80), script, { signal: stopper.signal });
    expect([calls, unexpressed.at(-1).reason]).toEqual([1, 'Drafting was stopped before it.']);
  });

  it('writes a deployment file in which text stays text', async () => {
    const rule = {
      ...BIG_REFUND_RULE,
      name: 'Refunds: # "big"',
      tools: ['*'],
      when: "!(text.contains(': #'))\n  && true",
    };
    const reason = 'No.\ncapacity: 1\u2028capacity: 2';
    const { report } = await draftWithMock(`${ONE_SENTENCE} Be kind.`, () =>
      answer([{ sentences: [1], ...rule }], [{ sentence: 2, reason, harm: 'H7' }]),
    );
    const yaml = formatRuleDraftsAsYaml(report, 'mock\ncapacity: 3');
    expect(deploymentFileFormat.read({ name: 'rules.yaml', bytes: Buffer.from(yaml) })).toEqual({
      ...EMPTY_DEPLOYMENT,
      rules: [rule],
    });
    expect(yaml).toContain(`# 1. ${ONE_SENTENCE}`);
    expect(yaml).toContain('# Not expressed:\n# 2. Be kind.');
  });
});
