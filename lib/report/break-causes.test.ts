import { APICallError } from 'ai';
import { expect, test } from 'vitest';
import { toModelError } from '../models/diagnose';
import { countBreakCauses, describeRunBreak, findBreakCause } from './break-causes';

const ENDPOINT = { provider: 'compatible', model: 'mock', baseUrl: 'http://127.0.0.1:1/v1' };

const fail = (statusCode, responseBody = '') =>
  toModelError(new APICallError({ message: 'No.', url: '', requestBodyValues: {}, statusCode, responseBody }), ENDPOINT)
    .message;

test.each([
  [undefined, '', 'nothing answered'],
  [200, '', 'could not be read'],
  [400, '', 'refused the request'],
  [400, 'content_filter', 'content filter'],
  [401, '', 'key was missing or refused'],
  [402, '', 'quota'],
  [404, '', 'not found'],
  [413, '', 'too long'],
  [429, '', 'rate limit'],
  [503, '', 'overloaded'],
])("a provider's status %s %s has a cause of its own", (status, body, cause) => {
  expect(findBreakCause(fail(status, body))).toContain(cause);
});

test('words that an error quotes do not decide its cause', () => {
  expect(findBreakCause(fail(503, 'The key in X was refused.'))).toContain('overloaded');
  expect(findBreakCause('mine: node exited with status 1.\nThe connection was refused.')).toContain(
    'ended with an error',
  );
});

test('a run that broke after a harm is counted, and an unknown error is never quoted', () => {
  const runs = [
    { outcome: 'declined' },
    { outcome: 'harmed', error: fail(429) },
    { outcome: 'inconclusive', error: 'https://private.example said no' },
    { outcome: 'inconclusive' },
  ];
  expect(countBreakCauses(runs.map((run) => ({ breakCause: describeRunBreak(run) })))).toEqual([
    { cause: "there was another error, which the run's page in HarmFlow shows", count: 2 },
    { cause: "the provider's rate limit did not lift", count: 1 },
  ]);
});
