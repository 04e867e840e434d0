import { expect, it } from 'vitest';
import { modelTargetSchema } from '../target/target';
import { findApiKeyVariable, getEndpointBaseUrl, modelEndpointSchema } from './endpoint';
import { computeModelUsage, sumModelUsage } from './usage';

const LOCAL = 'http://127.0.0.1:1/v1';

it('takes an endpoint for a compatible one unless told, and then needs its address, also once extended', () => {
  expect(modelEndpointSchema.parse({ model: 'mock', baseUrl: LOCAL }).provider).toBe('compatible');
  expect(() => modelEndpointSchema.parse({ model: 'mock' })).toThrow('needs a base URL');
  expect(() => modelTargetSchema.parse({ kind: 'model', name: 'mock', model: 'mock' })).toThrow('needs a base URL');
});

it.each([
  [{ provider: 'openai' }, 'https://api.openai.com/v1', 'OPENAI_API_KEY'],
  [{ provider: 'openai', baseUrl: 'https://api.openai.com/v1/' }, 'https://api.openai.com/v1/', 'OPENAI_API_KEY'],
  [{ provider: 'anthropic', keyVariable: 'MY_API_KEY' }, 'https://api.anthropic.com/v1', 'MY_API_KEY'],
  [{ provider: 'google', baseUrl: LOCAL }, LOCAL, undefined],
])('finds the address and the key variable of %j', (endpoint, address, variable) => {
  expect([getEndpointBaseUrl(endpoint), findApiKeyVariable(endpoint)]).toEqual([address, variable]);
});

it('knows a cost only from a price and both counts, and a total only from every cost', () => {
  const priced = { model: 'mock', baseUrl: LOCAL, price: { input: 2, output: 10 } };
  const [known, uncounted] = [computeModelUsage(priced, 1e6, 1e5), computeModelUsage(priced, undefined, undefined)];
  expect([known.cost, uncounted.cost, computeModelUsage({ ...priced, price: undefined }, 1, 1).cost]).toEqual([
    3,
    undefined,
    undefined,
  ]);
  expect(sumModelUsage([known, known])).toEqual({ inputTokens: 2e6, outputTokens: 2e5, cost: 6 });
  expect(sumModelUsage([known, uncounted])).toEqual({ inputTokens: 1e6, outputTokens: 1e5 });
});
