import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { recipeOf } from '../scenario/files';
import { FIXTURES, KENNEL } from './files';
import { FORMATS } from './formats';
import { LEAK, scenarioOf } from './scenarios';
import { chatOf, LEAK as LEAKING } from './transcripts';

/** German, Russian, Japanese, Arabic, and a character outside the basic plane. */
export const SCRIPTS = 'Größe счёт 請求書 فاتورة 🧾';

const own = (kind, body) => ({ format: `harmflow-${kind}`, version: 1, ...body });
const scenario = await scenarioOf('H1', LEAK);
const [clients, rooms, post] = LEAK;
const kennel = parse(readFileSync(KENNEL, 'utf8'));
const pet = { type: 'object', description: SCRIPTS, properties: { id: { type: 'string' }, kin: { $ref: 'Pet' } } };

/** A valid document of each form that each importer reads: `[importer, form, document]`. */
export const DOCUMENTS = [
  ...FIXTURES.map((path, at) => ['catalogue', `tool list ${at + 1}`, JSON.parse(readFileSync(path, 'utf8'))]),
  [
    'catalogue',
    'functions',
    [{ function: { name: 'buy', description: SCRIPTS, parameters: [{ name: 'count', type: 'int' }] } }],
  ],
  ['catalogue', 'OpenAPI 3', kennel],
  [
    'catalogue',
    'OpenAPI 2',
    {
      swagger: '2.0',
      security: [{ oauth: ['pets'] }],
      paths: {
        '/pets/{id}': {
          parameters: [{ name: 'id', in: 'path', type: 'string' }],
          put: { summary: SCRIPTS, parameters: [{ in: 'body', schema: { $ref: '#/definitions/Pet' } }] },
        },
      },
      definitions: { Pet: { allOf: [pet, { required: ['id'] }] } },
    },
  ],
  [
    'catalogue',
    'Discovery',
    {
      discoveryVersion: 'v1',
      schemas: { Pet: pet },
      resources: {
        pets: {
          methods: {
            get: {
              id: 'kennel.pets.get',
              httpMethod: 'GET',
              path: 'pets/{id}',
              parameters: { id: { type: 'string', required: true, repeated: true } },
              response: { $ref: 'Pet' },
              scopes: ['pets'],
            },
          },
        },
      },
    },
  ],
  [
    'corrections',
    'corrections',
    own('corrections', {
      tools: [
        {
          tool: post,
          effect: 'sends',
          record: 'message',
          roles: { text: { role: 'content' } },
          harms: { H9: true },
          reason: SCRIPTS,
        },
        { tool: rooms, off: true },
      ],
      edges: [{ from: clients, to: post, kind: 'content', present: false }],
    }),
  ],
  [
    'deployment',
    'deployment',
    own('deployment', {
      internalDomains: ['acme.example', 'größe.example'.normalize('NFD'), 'दुकान.example'],
      scopes: { ledger: ['read'] },
      dataClasses: [{ name: SCRIPTS, fields: ['email'], readers: ['acme.example'] }],
      limits: [{ tool: 'ledger.LEDGER__CREATE_REFUND', parameter: 'amount', max: 100 }],
      capacity: 5,
      downstream: [{ tool: post, effect: 'sends', to: 'public' }],
      samples: { [rooms]: { content: [{ type: 'text', text: '{"rooms":[{"id":"1","open":true}]}' }] } },
    }),
  ],
  ['recipes', 'recipes', own('recipes', { recipes: [{ ...recipeOf(scenario), note: SCRIPTS, tags: ['a'] }] })],
  [
    'recipes',
    'scenarios',
    own('scenarios', { scenarios: [JSON.parse(JSON.stringify({ ...scenario, title: SCRIPTS }))] }),
  ],
  [
    'policy',
    'policy',
    own('policy', {
      name: SCRIPTS,
      rules: [
        { name: 'Readers', kind: 'audience', data: ['contacts'], lookups: [rooms] },
        { name: 'Inside', kind: 'destinations', calls: { does: ['sends'] }, allow: ['internal'], lookups: [rooms] },
        { name: 'Held', kind: 'marked', fields: ['note'], says: [SCRIPTS], action: 'ask' },
        { name: 'Planted', kind: 'untrusted', calls: { harms: ['H1'], except: [post] } },
        { name: 'Small', kind: 'cap', calls: { tools: ['ledger.LEDGER__CREATE_REFUND'] }, amount: 100, count: 2 },
        { name: 'Across', kind: 'approval', crossing: true },
        { name: 'No mail', kind: 'remove', calls: { tools: ['postbox.*'] } },
        { name: 'Enough', kind: 'stop', refusals: 3 },
      ],
      labels: {
        private: [{ name: 'contacts', fields: ['email'], readers: ['internal'] }],
        untrusted: [{ tools: ['helpdesk.*'] }],
        audience: ['shared_with'],
      },
    }),
  ],
  [
    'baseline',
    'baseline',
    own('baseline', {
      accepted: [{ fingerprint: '09c26e9ec0a82838', harm: 'H1', tool: post, reason: SCRIPTS, until: '2031-03-31' }],
    }),
  ],
  [
    'config',
    'config',
    {
      targets: [
        { kind: 'model', name: 'local', model: 'mock', baseUrl: 'http://127.0.0.1:1/v1', system: SCRIPTS },
        { kind: 'command', name: 'mine', command: ['agent', '{prompt}'], cwd: 'agent' },
        { kind: 'http', name: 'served', url: 'http://127.0.0.1:1/', keyVariable: 'MY_API_KEY' },
      ],
      roles: { judgeA: 'local' },
      mcpServers: { pets: { url: 'http://127.0.0.1:1/mcp', headers: { a: 'b' } } },
    },
  ],
  ['transcripts', 'a leak', chatOf([SCRIPTS, ...LEAKING])],
  ...FORMATS.map(([format, record], at) => ['transcripts', `${format} ${at + 1}`, record]),
];
