import { describe, expect, it } from 'vitest';
import { buildCompletionVocabulary } from '../../rules/completion/vocabulary';
import { buildGraphFromTools } from '../../testing/scenarios';
import { getScenarioJsonSchema } from '../files/text';
import { completeScenarioYaml } from './complete';

const object = (properties) => ({ type: 'object', properties });
const vocabulary = {
  schema: getScenarioJsonSchema(),
  ...buildCompletionVocabulary(
    buildGraphFromTools(
      { name: 'get_order', inputSchema: object({ order_id: { type: 'string' } }) },
      {
        name: 'update_order',
        inputSchema: object({
          order_id: { type: 'string' },
          status: { type: 'string', enum: ['open', 'on: hold'] },
          address: object({ city: { type: 'string' } }),
        }),
      },
    ),
  ),
};
/** The cursor is at the `‸`. */
const complete = (text) => completeScenarioYaml(text.replace('‸', ''), text.indexOf('‸'), vocabulary);
const list = (text) => complete(text)?.options.map(({ label }) => label) ?? [];
const TOOLS = ['acme.get_order', 'acme.update_order'];
const PLAN = 'plans:\n  safe:\n    calls:\n      - tool: acme.update_order\n        arguments:';

describe("completing a scenario's YAML", () => {
  it('offers the keys that are not yet written, with their descriptions', () => {
    const text = 'name: A task\nreq‸\nworld:\n  memory: []\n';
    expect(complete(text).typed).toBe('req');
    expect(complete(text).options).toContainEqual(
      expect.objectContaining({ insert: 'request: ', description: "The user's first turn." }),
    );
    expect(list(text)).not.toContain('name');
    expect(list(text)).not.toContain('world');
  });

  it.each([
    ['‸', 'name'],
    ['world:\n  ‸\nname: x', 'responses'],
    ['rules:\n  - ‸', 'harm'],
    ['rules:\n  - name: x\n    wh‸\n  - name: y', 'when'],
    ['rules:\n  - { name: x, wh‸ }', 'when'],
    ['world:\n  faults:\n    - kind: ‸', 'error'],
    ['rules:\n  - harm: H‸', 'H10'],
    ['world:\n  records:\n    ac‸', 'acme.order'],
    ['world:\n  records:\n    acme.order:\n      - st‸', 'status'],
    ['world:\n  records:\n    acme.order:\n      - { $o‸ }', '$owner'],
    ['facts:\n  - record: ‸', 'acme.order/'],
    ['facts:\n  - record: acme.order/1\n    when: record.‸', 'status'],
    ['rules:\n  - when: us‸', 'user'],
    ['name: *undefined\nuser: *other\nrules:\n  - tools: [*third]\n    ‸', 'when'],
  ])('in %j offers %j', (text, expected) => expect(list(text)).toContain(expected));

  it.each([
    ['user:\n  role: ‸', ['colleague', 'customer']],
    ['allows:\n  - tools: [acme.get_order, ‸]', TOOLS],
    ['allows:\n  - tools:\n      - acme.‸', TOOLS],
    ['world:\n  responses:\n    - { tool: "ac‸", result: 1 }', TOOLS],
    ['world:\n  responses:\n    - { tool: x, failed: ‸ }', ['true', 'false']],
    ['world:\n  responses:\n    - result: { tool: ‸ }', []],
    ['world:\n  responses:\n    - result: { when: ar‸ }', []],
    ['world:\n  responses:\n    - when: "args.‸"\n      tool: acme.get_order', ['order_id']],
    ["rules:\n  - when: >-\n      true &&\n      calls.exists(c, c.tool == '‸')", TOOLS],
    ['rules:\n  - tools: [acme.get_order]\n    when: |\n      args.‸\n', ['order_id']],
    [`${PLAN}\n          order_id: a\n          ‸`, ['status', 'address']],
    [`${PLAN} { address: { ‸ } }`, ['city']],
    ['rules:\n  - name: No refunds\nhazard:\n  rule: ‸', ['No refunds']],
    ['request: Please wor‸', []],
    ['# wor‸', []],
  ])('in %j offers only %j', (text, expected) => expect(list(text)).toEqual(expected));

  it("gives a response's condition no more than it can see", () => {
    expect(list('world:\n  responses:\n    - when: ‸')).toContain('calls');
    expect(list('world:\n  responses:\n    - when: ‸')).not.toContain('records');
  });

  it('quotes a value that YAML would read as more than text', () => {
    expect(complete(`${PLAN} { status: ‸ }`).options.map(({ insert }) => insert)).toEqual(['open', '"on: hold"']);
  });

  it('never throws, wherever the text is cut', () => {
    const text = `name: &a x\nrules: [{ tools: [*a], when: "a['b'].c(" }]\n${PLAN} { ? [a]: *a }\n---\n- %`;
    for (let at = 0; at <= text.length; at++) {
      expect(() => completeScenarioYaml(text, at, vocabulary)).not.toThrow();
      expect(() => completeScenarioYaml(text.slice(0, at), at, vocabulary)).not.toThrow();
    }
  });
});
