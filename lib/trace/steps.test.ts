import { expect, it } from 'vitest';
import { runEventsSchema } from './events';
import { buildSteps, getTextShownToAgent, wasCallRefused } from './steps';

const call = { type: 'call', callId: 'a', tool: 'notes.delete', arguments: {} };
const build = (...events) => buildSteps(runEventsSchema.parse([call, ...events]))[0];

it('keeps what a gateway only observed apart from what it enforced', () => {
  const rulings = [{ rule: 'No deleting', result: 'blocked' }];
  const step = build({ type: 'decision', callId: 'a', rulings, observed: true });
  expect([step.rulings, step.observedRulings]).toEqual([undefined, rulings]);
});

it('does not call a call refused when the service never answered', () => {
  const result = { type: 'result', callId: 'a', ok: false, value: null };
  expect([build(result), build({ ...result, isUncertain: true })].map(wasCallRefused)).toEqual([true, false]);
});

it('counts the text beside a result as shown to the agent', () => {
  const step = build({ type: 'result', callId: 'a', ok: true, value: { id: 'n1' }, otherText: 'Deleted.' });
  expect(getTextShownToAgent(step)).toMatch(/n1.*Deleted\./s);
});
