import { expect, it } from 'vitest';
import { importToolFiles } from '../../catalog/import';
import { NO_CORRECTIONS } from '../../profile/corrections';
import { createInMemoryFile } from '../../testing/files';
import { parseAndCheckDeployment } from './catalogues';

const tools = ['get_booking', 'refund_booking'].map((name) => ({ name, inputSchema: { type: 'object' } }));
const HOTEL = importToolFiles([createInMemoryFile('hotel.json', tools)]);

/** The second rule's name is on line 6, its tools on line 8 and its condition on line 9. */
function read({ name = 'Second', tool = 'hotel.refund_booking', when = 'args.amount > 5' }, services = HOTEL) {
  const text = `format: harmflow-deployment
version: 1
rules:
  - { name: First, harm: H2, tools: [hotel.*] }

  - name: ${name}
    harm: H2
    tools: [${tool}]
    when: ${when}
`;
  return parseAndCheckDeployment({ services, corrections: NO_CORRECTIONS }, createInMemoryFile('d.yaml', text));
}

it.each([
  [{ name: 'First' }, /^d.yaml, line 6: Another rule is called "First"/],
  [{ name: '"Two\\nlines"' }, /line 6: .*one line/],
  [{ tool: 'hotel.refund_bokking' }, /line 8: .*Did you mean "hotel.refund_booking"/],
  [{ tool: 'refund_booking' }, /line 8: .*Did you mean "hotel.refund_booking"/],
  [{ when: 'arg.amount > 5' }, /line 9: .*Did you mean "args"/],
  [{ when: 'size(effects) > 0' }, /line 9: .*no "effects" here/],
  [{ when: "calls.exists(c, c.tool == 'hotel.get_bookin')" }, /line 9: .*Did you mean "hotel.get_booking"/],
  [{ when: '!has(args.amount)' }, /line 9: /],
])('refuses a rule with %j', (parts, message) => {
  expect(() => read(parts)).toThrow(message);
});

it('checks all but the names of tools if it has no tool list', () => {
  expect(read({ tool: 'taxi.anything' }, []).rules).toHaveLength(2);
  expect(() => read({ tool: 'refund_booking' }, [])).toThrow(/line 8: .*service.name/);
  expect(() => read({ when: "tool == 'refund_booking'" }, [])).toThrow(/line 9: .*service.name/);
  expect(() => read({ when: 'args.amount = 5' }, [])).toThrow(/line 9: .*does not compile/);
});
