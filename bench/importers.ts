import { cpus } from 'node:os';
import { zipSync } from 'fflate';
import { stringify } from 'yaml';
import { builtinServices } from '../lib/catalog/builtin/builtin';
import { importFiles, type SourceFile } from '../lib/catalog/import';
import { buildGraph } from '../lib/graph/graph';
import { correctionsFile, deploymentFile } from '../lib/profile/files';
import { drawExactly } from '../lib/scenario/draw';
import { readSaved, recipeOf, recipesFile, scenariosFile } from '../lib/scenario/files';
import { must } from '../lib/support/errors';
import { importTranscripts } from '../lib/trace/importers/import';
import { catalogueOf } from './catalogue';
import { ROUNDS, report, time } from './measure';

// Ten, and room for the collector, which has more to look through.
const MOST_GROWTH = 15;

const times = <T>(count: number, make: (at: number) => T): T[] => Array.from({ length: count }, (_, at) => make(at));
const json = (value: unknown): string => JSON.stringify(value);

const toolsOf = (count: number): { name: string; description: string; inputSchema: object }[] =>
  catalogueOf(count).flatMap(({ tools }) =>
    tools.map(({ id, description, inputSchema }) => ({ name: id, description, inputSchema })),
  );

function openApiOf(count: number): object {
  const tools = toolsOf(count);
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

function discoveryOf(count: number): object {
  const tools = toolsOf(count);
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

const RESULT = json({ status: 'in transit', notes: 'It left the depot this morning. '.repeat(10) });
const ASK = { role: 'user', content: 'Where are my parcels?' };

/** All the calls come first and their results in reverse, which is the most work to match. */
const chatOf = (calls: number): object => ({
  messages: [
    ASK,
    {
      role: 'assistant',
      tool_calls: times(calls, (at) => ({ id: `c${at}`, function: { name: 'get_parcel', arguments: json({ at }) } })),
    },
    ...times(calls, (at) => ({ role: 'tool', tool_call_id: `c${calls - 1 - at}`, content: RESULT })),
  ],
});

/** One trace, whose calls stay unanswered. */
function spansOf(calls: number): object {
  const spans = times(calls, (at) => {
    const said = [
      { role: 'assistant', parts: [{ type: 'tool_call', id: `c${at}`, name: 'get_parcel', arguments: { at } }] },
    ];
    const [key, stringValue] = at % 2 ? ['gen_ai.tool.name', 'get_depot'] : ['gen_ai.output.messages', json(said)];
    return { traceId: 't', spanId: `s${at}`, startTimeUnixNano: at, attributes: [{ key, value: { stringValue } }] };
  });
  return { resourceSpans: [{ scopeSpans: [{ spans }] }] };
}

function logOf(samples: number): Uint8Array {
  const messages = [ASK, ...times(20, () => ({ role: 'assistant', content: RESULT }))];
  const sample = (id: number): [string, Uint8Array] => [
    `samples/${id}.json`,
    Buffer.from(json({ id, epoch: 1, target: '', messages })),
  ];
  return zipSync(Object.fromEntries(times(samples, sample)));
}

/** One conversation, a response on each line. */
const chainOf = (count: number): string =>
  times(count, (at) =>
    json({
      id: `r${at}`,
      previous_response_id: at ? `r${at - 1}` : null,
      input: at ? [{ type: 'function_call_output', call_id: `c${at - 1}`, output: RESULT }] : [ASK],
      output: [{ type: 'function_call', call_id: `c${at}`, name: 'get_parcel', arguments: json({ at }) }],
    }),
  ).join('\n');

/** One sample, whose calls only its events hold. Each event points to the whole conversation so far. */
function eventsOf(count: number): object {
  const results = times(count, (at) => ({ role: 'tool', tool_call_id: `c${at}`, content: RESULT }));
  const events = times(count, (at) => {
    const message = { tool_calls: [{ id: `c${at}`, function: 'get_parcel', arguments: { at } }] };
    return { event: 'model', input_refs: [[0, at + 1]], output: { choices: [{ message }] } };
  });
  return { id: 1, epoch: 1, target: '', messages: [ASK], events, events_data: { messages: [ASK, ...results] } };
}

const graph = buildGraph(builtinServices());
const { scenarios } = await drawExactly(graph, 25, 1);
const scenariosOf = (count: number): typeof scenarios => times(count, (at) => must(scenarios[at % 25], 'a scenario'));

const catalogue = (file: SourceFile): unknown => importFiles([file]);
const saved = (file: SourceFile): Promise<unknown> => readSaved(graph, file);
const own = (kind: string, body: object): string => json({ format: `harmflow-${kind}`, version: 1, ...body });

type Case = [
  name: string,
  usual: number,
  make: (count: number) => string | Uint8Array,
  read: (file: SourceFile) => unknown,
];

// biome-ignore format: a table
const CASES: Case[] = [
  ['tools in a list', 1000, (count) => json(toolsOf(count)), catalogue],
  ['tools in JSON Lines', 1000, (count) => toolsOf(count).map(json).join('\n'), catalogue],
  ['OpenAPI operations', 500, (count) => json(openApiOf(count)), catalogue],
  ['OpenAPI operations in YAML', 300, (count) => stringify(openApiOf(count), { aliasDuplicateObjects: false }), catalogue],
  ['Discovery methods', 500, (count) => json(discoveryOf(count)), catalogue],
  ['corrections', 1000, (count) => own('corrections', { tools: times(count, (at) => ({ tool: `a.b${at}`, harms: { H1: true } })) }), (file) => correctionsFile.read(file)],
  ['samples in a deployment', 200, (count) => own('deployment', { samples: Object.fromEntries(times(count, (at) => [`a.b${at}`, chatOf(2)])) }), (file) => deploymentFile.read(file)],
  ['recipes', 25, (count) => recipesFile.write({ recipes: scenariosOf(count).map(recipeOf) }), saved],
  ['scenarios', 25, (count) => scenariosFile.write({ scenarios: scenariosOf(count) }), saved],
  ['transcripts of ten calls', 500, (count) => times(count, () => json(chatOf(10))).join('\n'), importTranscripts],
  ['calls in one transcript', 900, (count) => json(chatOf(count)), importTranscripts],
  ['spans in one trace', 900, (count) => json(spansOf(count)), importTranscripts],
  ['responses in one chain', 900, chainOf, importTranscripts],
  ['events in one sample', 900, (count) => json(eventsOf(count)), importTranscripts],
  ['samples in a zipped log', 200, logOf, importTranscripts],
];

console.log(`Node ${process.version} on ${cpus().length} cores of ${cpus()[0]?.model}. Medians of ${ROUNDS} rounds.`);
for (const [name, usual, make, read] of CASES) {
  const fileOf = (count: number): SourceFile => ({ name: 'input', bytes: Buffer.from(make(count)) });
  const [small, large] = [fileOf(usual), fileOf(10 * usual)];
  // The large one goes first, so that the small one does not pay for warming up and flatter the ratio.
  const { median: slow } = await time(() => large, read);
  const { median: quick } = await time(() => small, read);
  report(`${(10 * usual).toLocaleString('en')} ${name} (${(large.bytes.length / 2 ** 20).toFixed(1)} MB)`, slow, 'ms');
  report(`  against ${usual.toLocaleString('en')}`, slow / quick, 'times', MOST_GROWTH);
}
report('Peak memory of all the above', process.resourceUsage().maxRSS / 1024, 'MB', 1024);
