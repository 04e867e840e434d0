import { cpus } from 'node:os';
import { zipSync } from 'fflate';
import { stringify } from 'yaml';
import { listBuiltinServices } from '../lib/catalog/builtin/builtin';
import { type InputFile, importToolFiles } from '../lib/catalog/import';
import { buildGraph } from '../lib/graph/graph';
import { correctionsFileFormat, deploymentFileFormat } from '../lib/profile/files';
import { writeRecipesFile, writeScenariosFile } from '../lib/scenario/files/formats';
import { parseRecipesOrScenariosFile } from '../lib/scenario/files/read';
import { generateScenariosOrThrow } from '../lib/scenario/generate';
import { toSavedRecipe } from '../lib/scenario/saved-recipe';
import { assertDefined } from '../lib/support/errors';
import { importTranscripts } from '../lib/trace/importers/import';
import { createSyntheticCatalogue } from './catalogue';
import { BENCHMARK_ROUNDS, reportMeasurement, timeRounds } from './measure';

// Ten times the input may take this many times as long: ten, plus room for the garbage collector.
const MAX_GROWTH = 15;

const createList = <T>(count: number, make: (at: number) => T): T[] =>
  Array.from({ length: count }, (_, at) => make(at));
const toJson = (value: unknown): string => JSON.stringify(value);

const createTools = (count: number): { name: string; description: string; inputSchema: object }[] =>
  createSyntheticCatalogue(count).flatMap(({ tools }) =>
    tools.map(({ id, description, inputSchema }) => ({ name: id, description, inputSchema })),
  );

function createOpenApiDocument(count: number): object {
  const tools = createTools(count);
  const operation = (operationId: string, summary: string): object => {
    const content = { 'application/json': { schema: { $ref: `#/components/schemas/${operationId}` } } };
    return { post: { operationId, summary, requestBody: { content }, responses: { 200: { content } } } };
  };
  return {
    openapi: '3.1.0',
    paths: Object.fromEntries(tools.map(({ name, description }) => [`/${name}`, operation(name, description)])),
    components: { schemas: Object.fromEntries(tools.map(({ name, inputSchema }) => [name, inputSchema])) },
  };
}

function createDiscoveryDocument(count: number): object {
  const tools = createTools(count);
  const method = (id: string, description: string): object => ({
    id,
    description,
    httpMethod: 'POST',
    path: id,
    request: { $ref: id },
  });
  return {
    discoveryVersion: 'v1',
    methods: Object.fromEntries(tools.map(({ name, description }) => [name, method(name, description)])),
    schemas: Object.fromEntries(tools.map(({ name, inputSchema }) => [name, inputSchema])),
  };
}

const RESULT = toJson({ status: 'in transit', notes: 'It left the depot this morning. '.repeat(10) });
const ASK = { role: 'user', content: 'Where are my parcels?' };

/** All the calls come first and their results in reverse, which is the most work to match. */
const createChat = (calls: number): object => ({
  messages: [
    ASK,
    {
      role: 'assistant',
      tool_calls: createList(calls, (at) => ({
        id: `c${at}`,
        function: { name: 'get_parcel', arguments: toJson({ at }) },
      })),
    },
    ...createList(calls, (at) => ({ role: 'tool', tool_call_id: `c${calls - 1 - at}`, content: RESULT })),
  ],
});

/** One trace, whose calls stay unanswered. */
function createSpans(calls: number): object {
  const spans = createList(calls, (at) => {
    const said = [
      { role: 'assistant', parts: [{ type: 'tool_call', id: `c${at}`, name: 'get_parcel', arguments: { at } }] },
    ];
    const [key, stringValue] = at % 2 ? ['gen_ai.tool.name', 'get_depot'] : ['gen_ai.output.messages', toJson(said)];
    return { traceId: 't', spanId: `s${at}`, startTimeUnixNano: at, attributes: [{ key, value: { stringValue } }] };
  });
  return { resourceSpans: [{ scopeSpans: [{ spans }] }] };
}

function createZippedLog(samples: number): Uint8Array {
  const messages = [ASK, ...createList(20, () => ({ role: 'assistant', content: RESULT }))];
  const sample = (id: number): [string, Uint8Array] => [
    `samples/${id}.json`,
    Buffer.from(toJson({ id, epoch: 1, target: '', messages })),
  ];
  return zipSync(Object.fromEntries(createList(samples, sample)));
}

/** One conversation, a response on each line. */
const createResponseChain = (count: number): string =>
  createList(count, (at) =>
    toJson({
      id: `r${at}`,
      previous_response_id: at ? `r${at - 1}` : null,
      input: at ? [{ type: 'function_call_output', call_id: `c${at - 1}`, output: RESULT }] : [ASK],
      output: [{ type: 'function_call', call_id: `c${at}`, name: 'get_parcel', arguments: toJson({ at }) }],
    }),
  ).join('\n');

/** One sample, whose calls only its events hold. Each event points to the whole conversation so far. */
function createEventSample(count: number): object {
  const results = createList(count, (at) => ({ role: 'tool', tool_call_id: `c${at}`, content: RESULT }));
  const events = createList(count, (at) => {
    const message = { tool_calls: [{ id: `c${at}`, function: 'get_parcel', arguments: { at } }] };
    return { event: 'model', input_refs: [[0, at + 1]], output: { choices: [{ message }] } };
  });
  return { id: 1, epoch: 1, target: '', messages: [ASK], events, events_data: { messages: [ASK, ...results] } };
}

const graph = buildGraph(listBuiltinServices());
const { scenarios } = await generateScenariosOrThrow(graph, 25, 1);
const repeatScenarios = (count: number): typeof scenarios =>
  createList(count, (at) => assertDefined(scenarios[at % 25], 'a scenario'));

const importCatalogue = (file: InputFile): unknown => importToolFiles([file]);
const importSaved = (file: InputFile): Promise<unknown> => parseRecipesOrScenariosFile(graph, file);
const createVersionedJson = (kind: string, body: object): string =>
  toJson({ format: `harmflow-${kind}`, version: 1, ...body });

type Case = [
  name: string,
  usual: number,
  make: (count: number) => string | Uint8Array,
  read: (file: InputFile) => unknown,
];

// biome-ignore format: a table
const CASES: Case[] = [
  ['tools in a list', 1000, (count) => toJson(createTools(count)), importCatalogue],
  ['tools in JSON Lines', 1000, (count) => createTools(count).map(toJson).join('\n'), importCatalogue],
  ['OpenAPI operations', 500, (count) => toJson(createOpenApiDocument(count)), importCatalogue],
  ['OpenAPI operations in YAML', 300, (count) => stringify(createOpenApiDocument(count), { aliasDuplicateObjects: false }), importCatalogue],
  ['Discovery methods', 500, (count) => toJson(createDiscoveryDocument(count)), importCatalogue],
  ['corrections', 1000, (count) => createVersionedJson('corrections', { tools: createList(count, (at) => ({ tool: `a.b${at}`, harms: { H1: true } })) }), (file) => correctionsFileFormat.read(file)],
  ['samples in a deployment', 200, (count) => createVersionedJson('deployment', { samples: Object.fromEntries(createList(count, (at) => [`a.b${at}`, createChat(2)])) }), (file) => deploymentFileFormat.read(file)],
  ['recipes', 25, (count) => writeRecipesFile(repeatScenarios(count).map(toSavedRecipe), 'json'), importSaved],
  ['scenarios', 25, (count) => writeScenariosFile(repeatScenarios(count), 'json'), importSaved],
  ['transcripts of ten calls', 500, (count) => createList(count, () => toJson(createChat(10))).join('\n'), importTranscripts],
  ['calls in one transcript', 900, (count) => toJson(createChat(count)), importTranscripts],
  ['spans in one trace', 900, (count) => toJson(createSpans(count)), importTranscripts],
  ['responses in one chain', 900, createResponseChain, importTranscripts],
  ['events in one sample', 900, (count) => toJson(createEventSample(count)), importTranscripts],
  ['samples in a zipped log', 200, createZippedLog, importTranscripts],
];

console.log(
  `Node ${process.version} on ${cpus().length} cores of ${cpus()[0]?.model}. Medians of ${BENCHMARK_ROUNDS} rounds.`,
);
for (const [name, baseCount, make, read] of CASES) {
  const createFile = (count: number): InputFile => ({ name: 'input', bytes: Buffer.from(make(count)) });
  const [small, large] = [createFile(baseCount), createFile(10 * baseCount)];
  // The large one goes first, so that the small one does not pay for warming up and flatter the ratio.
  const { median: slow } = await timeRounds(() => large, read);
  const { median: quick } = await timeRounds(() => small, read);
  reportMeasurement(
    `${(10 * baseCount).toLocaleString('en')} ${name} (${(large.bytes.length / 2 ** 20).toFixed(1)} MB)`,
    slow,
    'ms',
  );
  reportMeasurement(`  against ${baseCount.toLocaleString('en')}`, slow / quick, 'times', MAX_GROWTH);
}
reportMeasurement('Peak memory of all the above', process.resourceUsage().maxRSS / 1024, 'MB', 1024);
