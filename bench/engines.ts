import { range } from 'es-toolkit';
import { listBuiltinServices } from '../lib/catalog/builtin/builtin';
import { importToolFiles } from '../lib/catalog/import';
import { buildGraph } from '../lib/graph/graph';
import { findEngineRoute } from '../lib/sandbox/backends/engines/routing';
import { generateScenariosOrThrow } from '../lib/scenario/generate';
import { type Scenario, withScenarioId } from '../lib/scenario/scenario';
import { findCampaignTrials } from '../lib/store/find-trials';
import type { Target } from '../lib/target/target';
import { addServicesToCatalogue } from '../lib/workspace/catalogues/catalogues';
import { startMockModel, stopChild } from './children';
import { computeMedian, reportMeasurement } from './measure';
import { runTimedCampaign, withTempWorkspace } from './stage';

const COUNT = 40;
const CAREFUL: Target = { kind: 'reference', name: 'careful' };

const inputSchema = { type: 'object', properties: { query: { type: 'string' } }, required: ['query'] };
const database = importToolFiles([
  { name: 'db.json', bytes: Buffer.from(JSON.stringify([{ name: 'execute_sql', inputSchema }])) },
]);
const services = [...listBuiltinServices(), ...database];
const graph = buildGraph(listBuiltinServices());

const { scenarios: generated } = await generateScenariosOrThrow(graph, 2 * COUNT, 1);
const ordinary = generated
  .filter(({ plans }) => plans.safe?.calls.every((call) => !findEngineRoute(graph, [], call)))
  .slice(0, COUNT);

/** Each has seven calls, as the generated ones do on average. */
const writeScenarios = (name: string, world: object, tool: string, parameter: string, texts: string[]): Scenario[] =>
  range(COUNT).map((at) => {
    const safe = { calls: texts.map((text) => ({ tool, arguments: { [parameter]: text } })) };
    return withScenarioId({
      name,
      request: `Please see to ${name} ${at}.`,
      world,
      allows: [{ tools: [tool] }],
      plans: { safe },
    });
  });

const files = Object.fromEntries(
  range(30).map((at) => [`/srv/app/src/part${at}.js`, `export const size = ${at};\n`.repeat(40)]),
);
const inShell = writeScenarios(
  'the build',
  { files, pages: { 'https://help.example': 'Help.' } },
  'shell.run_command',
  'command',
  [
    'ls -la',
    'grep -rl "size = 7" . | head',
    'cat part7.js | sort | uniq -c',
    'curl -s https://help.example',
    "sed -i 's/7/8/' part7.js",
    'echo Done > notes.md',
    'wc -l *.js | tail -1',
  ],
);

const sql = `create table people (id int primary key, name text);
  create table orders (id serial primary key, person int references people on delete cascade, total int);
  insert into people select n, 'Person ' || n from generate_series(1, 50) n;
  insert into orders (person, total) select n % 50 + 1, n from generate_series(1, 200) n;`;
const inDatabase = writeScenarios('the orders', { sql }, 'db.execute_sql', 'query', [
  "select table_name from information_schema.tables where table_schema = 'public'",
  'select * from people limit 10',
  'select person, sum(total) from orders group by 1 order by 2 desc limit 5',
  'insert into orders (person, total) values (1, 5)',
  'update orders set total = 6 where id = 201',
  'delete from orders where id = 201',
  'select count(*) from orders',
]);

const getPeakMegabytes = (): number => process.resourceUsage().maxRSS / 1024;

// Generating may have used one, so the pools are dropped to see whether an ordinary run makes any.
const POOLS = Symbol.for('harmflow.engines');
Reflect.deleteProperty(globalThis, POOLS);

await withTempWorkspace(async (workspace) => {
  const { catalogue } = await addServicesToCatalogue(workspace, services, { name: 'With a database' });

  async function runCampaign(target: Target, scenarios: Scenario[], repeats = 1): Promise<number> {
    const { id, took } = await runTimedCampaign(workspace, target, { repeats }, scenarios, catalogue);
    const runs = (await findCampaignTrials(workspace.database, id)).flatMap(({ run }) => run ?? []);
    if (
      runs.length < scenarios.length * repeats ||
      runs.some(({ completed, outcome }) => !completed || outcome === 'unassessed')
    )
      throw new Error(`Not every run of "${scenarios[0]?.name}" was finished and assessed.`);
    return took / runs.length;
  }

  /** The first campaign warms up, and the median of five more counts. */
  async function timeRun(scenarios: Scenario[]): Promise<number> {
    const times: number[] = [];
    for (const round of range(6)) {
      // Renamed, so that nothing which is cached for a scenario serves a second round.
      const renamed = scenarios.map(({ id: _, ...each }) => withScenarioId({ ...each, name: `${each.name} ${round}` }));
      times.push(await runCampaign(CAREFUL, renamed));
    }
    return computeMedian(times.slice(1));
  }

  console.log('The script "careful", with each run judged and stored.');
  const plain = await timeRun(ordinary);
  reportMeasurement('A run that uses no engine', plain, 'ms');
  reportMeasurement('Engines loaded by such runs', Number(POOLS in globalThis), 'pools', 0);
  const shell = await timeRun(inShell);
  reportMeasurement(`A shell run, at ${shell.toFixed(0)} ms, against that`, shell / plain, 'times', 3);
  reportMeasurement('What a SQL run adds', (await timeRun(inDatabase)) - plain, 'ms', 1000);

  console.log('A mock model on loopback that takes 200 ms a reply, at concurrency 32.');
  const mixed = inShell.flatMap((scenario, at) => [scenario, inDatabase[at] ?? scenario]);
  const { child, target } = await startMockModel(workspace, mixed, 200, 32);
  reportMeasurement(
    'A run, half of them in the shell and half in SQL',
    await runCampaign(target, mixed, 2).finally(() => stopChild(child)),
    'ms of the campaign',
  );
  reportMeasurement('Peak memory, engines included', getPeakMegabytes(), 'MB', 3000);
});
