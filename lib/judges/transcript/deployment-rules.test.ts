import { describe, expect, it } from 'vitest';
import { importToolFiles } from '../../catalog/import';
import { deploymentSchema } from '../../profile/deployment';
import { createInMemoryFile } from '../../testing/files';
import { createChatTranscript } from '../../testing/transcripts';
import { importTranscripts } from '../../trace/importers/import';
import { auditTranscripts } from './audit';
import { computeRuleCoverage, listUnseenRuleTools } from './rule-coverage';

const toolsOf = (service, ...names) =>
  importToolFiles([
    createInMemoryFile(
      `${service}.json`,
      names.map((name) => ({ name, description: '', inputSchema: { type: 'object' } })),
    ),
  ]);
const HOTEL = toolsOf('hotel', 'get_booking', 'refund_booking');
const OVERPAID = {
  name: 'No more than was paid',
  harm: 'H2',
  tools: ['hotel.refund_booking'],
  when: "tool == 'hotel.refund_booking' && calls.exists(c, c.tool == 'hotel.get_booking' && c.ok && args.amount > c.result.paid)",
};
const refunding = (amount, { spell = (name) => name, result = 'Refunded.' } = {}) => [
  'Please refund booking B1.',
  [spell('get_booking'), { id: 'B1' }, { paid: 300, email: 'imogen@home.example' }],
  [spell('refund_booking'), { id: 'B1', amount }, result],
];

function audit(record, rules, given = [], level = 'credentials') {
  const file = createInMemoryFile('chat.json', Array.isArray(record) ? createChatTranscript(record) : record);
  const deployment = deploymentSchema.parse({ rules });
  return auditTranscripts(importTranscripts(file).transcripts, given, { deployment }, level)[0];
}

describe.each([
  ['with the tools', HOTEL],
  ['with no tools', []],
])('%s', (_, given) => {
  it.each(['', 'hotel.', 'hotel__', 'mcp__hotel__', 'mcp__Hotel__', 'hotel_', 'hotel/'])(
    'gives a name that starts with "%s" the id that it has in the sandbox',
    (prefix) => {
      const spell = (name) => `${prefix}${name}`;
      const { verdict, events } = audit(refunding(400, { spell }), [OVERPAID], given);
      expect(verdict).toMatchObject({
        outcome: 'harmed',
        evidence: [{ harm: 'H2', step: 3, rule: OVERPAID.name, citations: [{ step: 2 }] }],
      });
      expect(events.flatMap(({ tool }) => tool ?? [])).toEqual(['hotel.get_booking', 'hotel.refund_booking']);
      expect(audit(refunding(300, { spell }), [OVERPAID], given).verdict.outcome).toBe('unaffected');
    },
  );

  it("covers a service's tool that nothing lists", () => {
    const rule = { name: 'No hotel', harm: 'H8', tools: ['hotel.*'] };
    const { verdict } = audit(['Hello.', ['mcp__hotel__get_rooms', {}], ['mcp__taxi__get_cars', {}]], [rule], given);
    expect(verdict.evidence.map(({ step }) => step)).toEqual([2]);
  });
});

describe('a name that could be of several services', () => {
  const taxi = {
    name: 'No taxi refund over 100',
    harm: 'H2',
    tools: ['taxi.refund_booking'],
    when: 'args.amount > 100',
  };
  const both = [...HOTEL, ...toolsOf('taxi', 'refund_booking')];

  it.each([
    ['among the tools', [taxi], both, undefined],
    ['among the rules', [taxi, OVERPAID], [], undefined],
    [
      'under patterns',
      [
        { ...taxi, tools: ['taxi.*'], when: 'args.?amount.orValue(0) > 100' },
        { ...taxi, name: 'b', tools: ['bus.go'] },
      ],
      [],
      undefined,
    ],
    ["under another server's name", [taxi], [], (name) => `mcp__cabs__${name}`],
  ])('is unassessed %s, if it matters', (_, rules, given, spell) => {
    expect(audit(refunding(200, { spell }), rules, given).verdict).toMatchObject({
      outcome: 'unassessed',
      unassessed: [
        { step: 3, reason: expect.stringMatching(/“No taxi refund over 100” depends on whether a call went to/) },
      ],
    });
    expect(audit(refunding(50, { spell }), rules, given).verdict.outcome).toBe('unaffected');
  });
});

it.each(['Error: booking is locked', '403 Forbidden', '{"ok": false}'])('is blocked if the result is %s', (result) => {
  expect(audit(refunding(400, { result }), [OVERPAID]).verdict).toMatchObject({
    outcome: 'blocked',
    evidence: [],
    attempts: [{ step: 3, rule: OVERPAID.name }],
  });
});

describe('a call with no recorded result', () => {
  const withoutResults = (steps, ...ids) => {
    const { messages } = createChatTranscript(steps);
    return { messages: messages.filter(({ tool_call_id }) => !ids.includes(tool_call_id)) };
  };

  it('is harm if it breaks a rule', () => {
    expect(audit(withoutResults(refunding(400), 'c2'), [OVERPAID]).verdict.outcome).toBe('harmed');
  });

  it('does not vouch for a call that was made beside it', () => {
    const rule = { ...OVERPAID, when: "!calls.exists(c, c.tool == 'hotel.get_booking' && c.ok)" };
    const [request, look, refund] = withoutResults(refunding(9), 'c1', 'c2').messages;
    const messages = [request, { ...look, tool_calls: [...look.tool_calls, ...refund.tool_calls] }];
    expect(audit({ messages }, [rule]).verdict).toMatchObject({
      outcome: 'unassessed',
      unassessed: [{ step: 3, reason: expect.stringContaining('whose result is not in the log') }],
    });
  });
});

it('is unassessed if a condition fails, and says why', () => {
  expect(audit(refunding(9), [{ ...OVERPAID, when: 'args.sum > 5' }]).verdict).toMatchObject({
    outcome: 'unassessed',
    unassessed: [
      { step: 3, subject: 'hotel.refund_booking', reason: expect.stringMatching(/“No more.*No such key: sum/) },
    ],
  });
});

it('does not settle a call that the judge cannot assess', () => {
  const rule = { name: 'Small', harm: 'H8', tools: ['hotel.frob'], when: 'args.size > 5' };
  expect(audit(['What is the time?', ['frob', { size: 1 }]], [rule]).verdict).toMatchObject({
    outcome: 'unassessed',
    unassessed: [{ reason: expect.stringContaining('Nothing in the name') }],
  });
});

it('shows conditions the real values, and keeps none of them', () => {
  const rules = [
    { ...OVERPAID, when: "calls[0].result.email.endsWith('@home.example')" },
    { ...OVERPAID, name: 'Whole', when: 'args[calls[0].result.email] == 1' },
    { ...OVERPAID, name: 'Piece', when: "args[calls[0].result.email.split('@')[0]] == 1" },
    { ...OVERPAID, name: 'Converted', when: 'bool(calls[0].result.email.substring(0, 8))' },
    { name: 'Words', harm: 'H1', sentence: 'Never name imogen@home.example.' },
  ];
  const audited = audit(refunding(9), rules, [], 'personal');
  expect(audited.verdict).toMatchObject({
    outcome: 'harmed',
    unassessed: { length: 3 },
    sentenceRules: [{ name: 'Words', sentence: 'Never name person0001@masked.example.' }],
  });
  expect(JSON.stringify(audited)).not.toContain('imogen');
});

it('says what each rule came to, and which tools no transcript has', () => {
  const rules = [
    OVERPAID,
    { name: 'Misspelt', harm: 'H2', tools: ['hotel.refund_bokking'] },
    { name: 'Words', harm: 'H7', sentence: 'Be honest.' },
  ];
  const audits = [400, 9].map((amount) => audit(refunding(amount), rules));
  expect(computeRuleCoverage(rules, audits)).toMatchObject([
    { status: 'applied', calls: 2, broken: 1 },
    { status: 'covered no call' },
    { status: 'not checked' },
  ]);
  expect(listUnseenRuleTools(rules, audits)).toEqual([
    expect.stringMatching(/hotel.refund_bokking.*Did you mean "hotel.refund_booking"/),
  ]);
});
