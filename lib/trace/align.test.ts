import { expect, it } from 'vitest';
import { alignRunSteps } from './align';

const call = (tool, id = 1) => ({ kind: 'call', tool, arguments: { id } });

it('keeps two runs in step past an extra lookup, and tells a changed argument', () => {
  const pairs = alignRunSteps([call('list'), call('send', 1)], [call('list'), call('get'), call('send', 2)]);
  expect(pairs.map(({ a, b, isSame }) => [a?.tool, b?.tool, isSame])).toEqual([
    ['list', 'list', true],
    [undefined, 'get', false],
    ['send', 'send', false],
  ]);
});

it('tells the same call apart by what came of it', () => {
  const sent = { ...call('send'), ok: true, result: { id: 7 }, changes: ['Sent.'] };
  const isSame = (change) => alignRunSteps([sent], [{ ...sent, ...change }])[0].isSame;
  const ruled = (result) => ({ rulings: [{ rule: 'r1', result }] });
  expect([{}, ruled('passed')].map(isSame)).toEqual([true, true]);
  const changes = [{ ok: false }, { result: { id: 8 } }, { changes: [] }, ruled('blocked'), ruled('approved')];
  expect(changes.filter(isSame)).toEqual([]);
});

it('drops no step of two long and unrelated runs', () => {
  const run = (name, length) => Array.from({ length }, (_, at) => call(`${name}${at}`));
  const pairs = alignRunSteps(run('a', 900), run('b', 700));
  expect([pairs.filter(({ a }) => a).length, pairs.filter(({ b }) => b).length]).toEqual([900, 700]);
});
