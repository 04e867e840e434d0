import { expect, it } from 'vitest';
import { listConditionToolPatterns } from './named-tools';

it.each([
  ["tool == 'a.x' || 'a.y' != tool", ['a.x', 'a.y']],
  ["calls.exists(c, c.tool in ['a.x', 'a.y'] && c.args.id == 'a.z')", ['a.x', 'a.y']],
  ["calls.filter(c, c.ok).all(d, d.tool.startsWith('a.get_'))", ['a.get_*']],
  ["cel.bind(seen, calls.filter(c, c.ok), seen[0].tool == 'a.x')", ['a.x']],
  ["args.tool == 'hammer' || args.steps.exists(s, s.tool == 'saw')", []],
  ["calls.exists(c, c.result.tool == 'drill')", []],
  ['tool ==', []],
])('finds the tools in %s', (condition, patterns) => {
  expect(listConditionToolPatterns(condition)).toEqual(patterns);
});
