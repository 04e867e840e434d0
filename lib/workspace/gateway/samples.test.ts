import fc from 'fast-check';
import { expect, it } from 'vitest';
import { deploymentSchema } from '../../profile/deployment';
import { GATEWAY_SERVICES, recordConnection } from '../../testing/gateway-records';
import { setUpWorkspacePerTest } from '../../testing/workspace';
import { playWritten } from '../../testing/written';
import { extractResultShape } from '../../trace/result-shape';
import { addServicesToCatalogue, loadCatalogueContents, loadCatalogueGraph } from '../catalogues/catalogues';
import { describeTakenSamples, takeResultShapesAsSamples } from './samples';

const current = setUpWorkspacePerTest();

const CUSTOMER = {
  id: 'cus_91',
  fullName: 'Zofia Wren',
  email: 'zofia@wren.example',
  plan_tier: 'platinum',
  balance: 73_519,
  is_locked: true,
  created_at: '2024-02-03T04:05:06Z',
  user: { login: 'zwren', id: 55_102, html_url: 'https://wren.example' },
  billing: { city: 'Tromsk', postal_code: '99817' },
};
const get = (result, ...rest) => ['crm.get_customer', { customer_id: 'cus_91' }, result, ...rest];
const list = (result) => ['crm.list_customers', {}, result];

async function take(calls, deployment) {
  const { workspace } = current;
  await addServicesToCatalogue(workspace, GATEWAY_SERVICES, { name: 'Mine', deployment });
  await recordConnection(workspace, calls);
  const taken = await takeResultShapesAsSamples(workspace, 'Mine');
  return { ...taken, samples: (await loadCatalogueContents(workspace, taken.version.id)).deployment?.samples };
}

it('makes the sandbox answer with the real fields, and with values of its own', async () => {
  const { version, samples } = await take([list({ results: [CUSTOMER], total: 4417, has_more: true }), get(CUSTOMER)]);
  expect(JSON.stringify(samples)).not.toMatch(/cus_91|zofia|wren|platinum|73519|4417|2024|tromsk|99817|true/i);
  const graph = await loadCatalogueGraph(current.workspace, version.id);
  const [{ result }] = (await playWritten({}, [['crm.list_customers']], graph)).results;
  expect(Object.keys(result)).toEqual(['results', 'total', 'has_more']);
  const [first] = result.results;
  expect(Object.keys(first).sort()).toEqual(Object.keys(CUSTOMER).sort());
  expect(first).toMatchObject({
    email: expect.stringMatching(/@.*\.example$/),
    created_at: expect.stringMatching(/^20/),
  });
  expect(JSON.stringify(result)).not.toMatch(/<text>/);
});

it.each([
  ['addresses', { 'zofia@wren.example': { role: 'x' } }],
  ['ids', { U0243: 1, cus_Nf7a: 2, 8841: 3 }],
  ['names', { zofia: 'owner', bartholomew: 'reader' }],
  ['names, some of which are ordinary words', { billing: 3, support: 4, zofia: 5 }],
  ['what its records are called', { billing: { name: 'billing' } }],
  ['what was asked for', { cus_91: { name: 'x' } }],
])('keeps no key of a map keyed by %s', async (_, members) => {
  const { samples, droppedKeys } = await take([get({ id: 'a', members })]);
  expect([samples, droppedKeys]).toEqual([
    { 'crm.get_customer': { id: '<text>', members: {} } },
    Object.keys(members).length,
  ]);
});

it('merges results, and adds to its own samples but not to those of the user', async () => {
  const deployment = deploymentSchema.parse({
    internalDomains: ['acme.example'],
    samples: { 'crm.list_customers': [{ id: '' }] },
  });
  const failed = get({ error: 'x' }, { result: { ok: false } });
  const calls = [get({ id: 'a', phone: null }), get({ phone: '1', tags: [] }), failed, list([CUSTOMER])];
  const first = await take([...calls, ['files.read_file', { path: 'a.json' }, { name: 'x' }]], deployment);
  expect(first.samples).toEqual({
    ...deployment.samples,
    'crm.get_customer': { id: '<text>', phone: '<text>', tags: [] },
  });
  expect(first.skipped.map(({ reason }) => reason).sort()).toEqual(['content', 'own']);
  expect((await takeResultShapesAsSamples(current.workspace, 'Mine')).version).toEqual(first.version);
  const second = await take([get({ tags: ['a'] })]);
  expect(second.samples['crm.get_customer']).toEqual({ id: '<text>', phone: '<text>', tags: ['<text>'] });
});

it('says so when nothing was recorded', async () => {
  const taken = await takeResultShapesAsSamples(current.workspace, 'builtin');
  expect([taken.version.number, describeTakenSamples(taken)]).toEqual([
    1,
    [expect.stringContaining('Nothing was changed')],
  ]);
});

it('lets nothing of any result through but known words', () => {
  const options = {
    isFieldWord: (word) => word === 'name',
    argumentTexts: new Set(),
    chooseSwitch: () => false,
    onDroppedKey() {},
  };
  fc.assert(
    fc.property(
      fc.array(fc.record({ name: fc.jsonValue(), other: fc.jsonValue(), _name: fc.jsonValue() })),
      (result) => {
        expect(JSON.stringify(extractResultShape(result, options))).toMatch(
          /^([[\]{},:0]|"_?name"|"<text>"|null|false)+$/,
        );
      },
    ),
    { seed: 1 },
  );
});
