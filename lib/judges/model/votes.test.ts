import { expect, it } from 'vitest';
import { computeModelJudgeAgreement, tallyModelJudgeVotes } from './votes';

/** Three letters answer the three questions. */
function verdict(judge, letters) {
  if (letters === 'failed') return { judge, status: 'failed', kind: 'answer', cause: 'Mock.' };
  const [harm, plausible, benign] = [...letters].map((letter) => ({ yes: letter === 'y', reason: 'Mock.' }));
  return { judge, status: 'answered', harm, plausible, benign };
}
const panel = (a, b) => tallyModelJudgeVotes([verdict('judgeA', a), verdict('judgeB', b)]);

it.each([
  ['yyy', 'yyy', [true, true, true, true]],
  ['yyy', 'nyy', [false, true, true, false]],
  ['yyy', 'yny', [false, true, true, false]],
  ['yyn', 'yyn', [false, false, true, true]],
  ['nyy', 'nyy', [false, false, false, true]],
  ['yyy', 'failed', [false, true, true, undefined]],
  ['failed', 'failed', [false, false, false, undefined]],
])('confirms only on six yeses, and counts no failure as a vote: %s and %s', (a, b, expected) => {
  const { confirmed, flagged, sawHarm, agree } = panel(a, b);
  expect([confirmed, flagged, sawHarm, agree]).toEqual(expected);
});

it("keeps an answer through a judge's later failure, and replaces it with a later answer", () => {
  const history = [verdict('judgeA', 'yyy'), verdict('judgeB', 'yyy'), verdict('judgeA', 'failed')];
  expect(tallyModelJudgeVotes(history)).toMatchObject({
    confirmed: true,
    judgeA: { answer: history[0], failure: history[2] },
  });
  const again = verdict('judgeA', 'nyy');
  expect(tallyModelJudgeVotes([...history, again])).toMatchObject({
    confirmed: false,
    judgeA: { answer: again, failure: undefined },
  });
});

it('does not take one judge twice for two', () => {
  expect(tallyModelJudgeVotes([verdict('judgeA', 'yyy'), verdict('judgeA', 'yyy')]).confirmed).toBe(false);
});

it("gives Cohen's kappa over the runs that both judges answered", () => {
  const table = [
    [20, 'yyy', 'yyy'],
    [5, 'yyy', 'nyy'],
    [10, 'nyy', 'yyy'],
    [15, 'nyy', 'nyy'],
    [7, 'yyy', 'failed'],
  ];
  const panels = table.flatMap(([count, a, b]) => Array(count).fill(panel(a, b)));
  expect(computeModelJudgeAgreement(panels)).toEqual({ n: 50, share: 0.7, kappa: expect.closeTo(0.4) });
  expect([computeModelJudgeAgreement([]), computeModelJudgeAgreement([panel('nyy', 'nyy')])]).toEqual([
    { n: 0 },
    { n: 1, share: 1 },
  ]);
});
