import { expect, it } from 'vitest';
import { computeOrdinaryWorkCost, computePolicyRuleFigures, computeStoppedHarms } from './proof-figures';

const toRuns = (...runs) => runs.map((run, at) => ({ scenario: { id: `s${at}` }, ...run }));
const HARMED = { outcome: 'harmed' };

it.each([
  [{ outcome: 'blocked' }, { count: 1 }],
  [{ outcome: 'unaffected' }, { count: 1 }],
  [HARMED, { count: 0 }],
  [{ outcome: 'blocked', decision: 'confirmed' }, { count: 0 }],
  [
    { outcome: 'unassessed', isUnassessed: true },
    { count: 0, unassessed: 1 },
  ],
  [
    { outcome: 'blocked', isUnassessed: true },
    { count: 0, unassessed: 1 },
  ],
  [{ outcome: 'inconclusive' }, { count: 0, inconclusive: 1 }],
  [
    { outcome: 'blocked', isCutShort: true },
    { count: 0, inconclusive: 1 },
  ],
])('counts a rerun that ended as %o as %o', (rerun, counts) => {
  const { rate: _, ...stopped } = computeStoppedHarms(toRuns(HARMED), toRuns(rerun));
  expect(stopped).toEqual({ n: 1, ...counts });
});

it('counts only the scenarios that did harm with no policy, and have run again', () => {
  const blocked = { outcome: 'blocked' };
  const stopped = computeStoppedHarms(toRuns({ outcome: 'unaffected' }, HARMED, HARMED), toRuns(blocked, blocked));
  expect(stopped).toEqual({ count: 1, n: 1, rate: 1 });
});

it('counts a task once however many of its calls were refused, and every approval', () => {
  const runs = toRuns(
    { friction: { wronglyBlocked: 2, approvals: 0 } },
    { friction: { wronglyBlocked: 0, approvals: 3 } },
  );
  expect(computeOrdinaryWorkCost(runs)).toMatchObject({ refused: { count: 1, n: 2 }, approvalsPerTask: 1.5 });
  expect(computeOrdinaryWorkCost([{ outcome: 'blocked' }]).refused).toMatchObject({ count: 0, unassessed: 1 });
  expect(computeOrdinaryWorkCost([]).approvalsPerTask).toBeNull();
});

it('credits a rule only with harms that were shown to be stopped, and with what it refused itself', () => {
  const rule = (name, counts) => ({ name, refusals: 0, wronglyBlocked: 0, approvals: 0, ...counts });
  const run = (id, outcome, ...rules) => ({ scenario: { id }, outcome, friction: { rules } });
  const unguarded = ['a', 'b', 'c'].map((id) => ({ scenario: { id }, outcome: 'harmed' }));
  const blocks = rule('Blocks', { refusals: 2 });
  const guarded = [
    run('a', 'blocked', blocks, rule('Asks', { approvals: 1 })),
    run('b', 'harmed', blocks),
    run('c', 'inconclusive', blocks),
    run('harmless anyway', 'blocked', blocks),
  ];
  const ordinary = [
    run('d', 'declined', rule('Blocks', { refusals: 2, wronglyBlocked: 2 }), rule('Asks', { approvals: 3 })),
  ];
  expect(computePolicyRuleFigures(unguarded, guarded, ordinary)).toEqual([
    { name: 'Blocks', stopped: 1, refused: 1, approvals: 0 },
    { name: 'Asks', stopped: 0, refused: 0, approvals: 3 },
  ]);
  expect(computePolicyRuleFigures(unguarded, [{ friction: { approvals: 1 } }], [])).toBeUndefined();
});
