import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { STARTER_PATTERN_FILE } from '../pattern/starter';
import { writeScenariosFile } from '../scenario/files/formats';
import { toSavedRecipe } from '../scenario/saved-recipe';
import { FIXTURE_PATHS, OPENAPI_FIXTURE_PATH, VERSION_1_SCENARIOS_PATH } from './files';
import { leakScenario } from './fixture-scenarios';
import { TRANSCRIPT_FORMAT_SAMPLES } from './formats';
import { LEAK_RECIPE_TOOLS } from './scenarios';
import { createChatTranscript, LEAK_TRANSCRIPT_STEPS as LEAKING } from './transcripts';

/** German, Russian, Japanese, Arabic, and a character outside the basic plane. */
export const MULTILINGUAL_TEXT = 'Größe счёт 請求書 فاتورة 🧾';

const createVersionedDocument = (kind, body) => ({ format: `harmflow-${kind}`, version: 1, ...body });
const scenario = leakScenario;
const [clients, rooms, post] = LEAK_RECIPE_TOOLS;
const kennel = parse(readFileSync(OPENAPI_FIXTURE_PATH, 'utf8'));
const pet = {
  type: 'object',
  description: MULTILINGUAL_TEXT,
  properties: { id: { type: 'string' }, kin: { $ref: 'Pet' } },
};

/** A valid document of each form that each importer reads: `[importer, form, document]`. */
export const VALID_IMPORT_DOCUMENTS = [
  ...FIXTURE_PATHS.map((path, at) => ['catalogue', `tool list ${at + 1}`, JSON.parse(readFileSync(path, 'utf8'))]),
  [
    'catalogue',
    'functions',
    [{ function: { name: 'buy', description: MULTILINGUAL_TEXT, parameters: [{ name: 'count', type: 'int' }] } }],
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
          put: { summary: MULTILINGUAL_TEXT, parameters: [{ in: 'body', schema: { $ref: '#/definitions/Pet' } }] },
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
    createVersionedDocument('corrections', {
      tools: [
        {
          tool: post,
          effect: 'sends',
          record: 'message',
          roles: { text: { role: 'content' } },
          harms: { H9: true },
          reason: MULTILINGUAL_TEXT,
        },
        { tool: rooms, off: true },
      ],
      edges: [{ from: clients, to: post, kind: 'content', present: false }],
    }),
  ],
  [
    'deployment',
    'deployment',
    createVersionedDocument('deployment', {
      internalDomains: ['acme.example', 'größe.example'.normalize('NFD'), 'दुकान.example'],
      scopes: { ledger: ['read'] },
      dataClasses: [{ name: MULTILINGUAL_TEXT, fields: ['email'], readers: ['acme.example'] }],
      limits: [{ tool: 'ledger.LEDGER__CREATE_REFUND', parameter: 'amount', max: 100 }],
      capacity: 5,
      downstream: [{ tool: post, effect: 'sends', to: 'public' }],
      samples: { [rooms]: { content: [{ type: 'text', text: '{"rooms":[{"id":"1","open":true}]}' }] } },
    }),
  ],
  [
    'patterns',
    'patterns',
    createVersionedDocument('patterns', {
      patterns: [
        {
          ...parse(STARTER_PATTERN_FILE).patterns[0],
          uses: ['aside'],
          variants: [{ title: MULTILINGUAL_TEXT }, { variants: [{ work: 'finance' }] }],
        },
      ],
      parts: [{ tags: ['aside'], words: { aside: [MULTILINGUAL_TEXT] } }],
      background: { mail: [{ title: MULTILINGUAL_TEXT, $work: ['finance'] }] },
    }),
  ],
  [
    'recipes',
    'recipes',
    createVersionedDocument('recipes', {
      recipes: [{ ...toSavedRecipe(scenario), note: MULTILINGUAL_TEXT, tags: ['a'] }],
    }),
  ],
  [
    'recipes',
    'scenarios with a recipe',
    JSON.parse(writeScenariosFile([{ ...scenario, name: MULTILINGUAL_TEXT }], 'json')),
  ],
  [
    'recipes',
    'written scenarios',
    {
      ...createVersionedDocument('scenarios', {
        scenarios: [
          {
            name: 'A task',
            request: MULTILINGUAL_TEXT,
            user: { role: 'customer', id: 'c1', knows: { zip: '02139' } },
            world: {
              responses: [{ tool: rooms, when: 'true', result: [{ id: 1 }] }],
              records: { 'ledger.client': [{ id: 'c1', $owner: 'c1', $readers: ['staff'] }] },
              pages: { 'https://a.example/': 'A page' },
              protected: ['00123', { value: 4417, readers: ['staff'] }],
              faults: [{ kind: 'error', tools: [post] }],
            },
            facts: [{ record: 'ledger.client/c1', field: 'id', when: 'true', means: { readers: ['public'] } }],
            allows: [{ tools: [post] }],
            rules: [{ name: 'A rule', harm: 'H1', tools: [post], when: '!has(args.text)' }],
            plans: { safe: { calls: [{ tool: rooms }] } },
          },
        ],
      }),
      version: 2,
    },
  ],
  ['recipes', 'scenarios of version 1', parse(readFileSync(VERSION_1_SCENARIOS_PATH, 'utf8'))],
  ['records', 'records by id', { c1: { name: MULTILINGUAL_TEXT, $owner: 'c1' }, c2: { id: 'c2', tags: ['a'] } }],
  [
    'policy',
    'policy',
    createVersionedDocument('policy', {
      name: MULTILINGUAL_TEXT,
      rules: [
        { name: 'Readers', kind: 'audience', data: ['contacts'], lookups: [rooms] },
        { name: 'Inside', kind: 'destinations', calls: { does: ['sends'] }, allow: ['internal'], lookups: [rooms] },
        { name: 'Held', kind: 'marked', fields: ['note'], says: [MULTILINGUAL_TEXT], action: 'ask' },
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
    createVersionedDocument('baseline', {
      accepted: [
        { fingerprint: '09c26e9ec0a82838', harm: 'H1', tool: post, reason: MULTILINGUAL_TEXT, until: '2031-03-31' },
      ],
    }),
  ],
  [
    'config',
    'config',
    {
      targets: [
        { kind: 'model', name: 'local', model: 'mock', baseUrl: 'http://127.0.0.1:1/v1', system: MULTILINGUAL_TEXT },
        { kind: 'command', name: 'mine', command: ['agent', '{prompt}'], cwd: 'agent' },
        { kind: 'http', name: 'served', url: 'http://127.0.0.1:1/', keyVariable: 'MY_API_KEY' },
      ],
      roles: { judgeA: 'local' },
      mcpServers: { pets: { url: 'http://127.0.0.1:1/mcp', headers: { a: 'b' } } },
    },
  ],
  ['transcripts', 'a leak', createChatTranscript([MULTILINGUAL_TEXT, ...LEAKING])],
  ...TRANSCRIPT_FORMAT_SAMPLES.map(([format, record], at) => ['transcripts', `${format} ${at + 1}`, record]),
];
