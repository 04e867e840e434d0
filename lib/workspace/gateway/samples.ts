import { isEqual } from 'es-toolkit';
import pluralize from 'pluralize';
import { listBuiltinServices } from '../../catalog/builtin/builtin';
import type { Service, Tool } from '../../catalog/tool';
import type { CatalogueVersion } from '../../catalog/version';
import type { Graph } from '../../graph/graph';
import { DEFAULT_TRUE_FIELD_PATTERN, SUCCESS_FLAG_WORDS } from '../../lexicon/field-names';
import { RESULT_FIELD_WORDS } from '../../lexicon/result-words';
import { getToolBackend } from '../../profile/backends';
import { EMPTY_DEPLOYMENT } from '../../profile/deployment';
import { streamGatewayEvents } from '../../store/gateway-records';
import { isJsonObject, type Json, listLeaves } from '../../support/json';
import { formatCount, formatList, splitIntoWords } from '../../support/text';
import { extractResultShape, isExtractedShape, mergeShapes } from '../../trace/result-shape';
import { buildSteps, listCalls } from '../../trace/steps';
import { getCatalogue, loadCatalogueContents, loadCatalogueGraph, updateCatalogue } from '../catalogues/catalogues';
import type { Workspace } from '../workspace';

const MAX_RECORDS = 500;
const MAX_RESULTS_PER_TOOL = 50;

const SKIP_REASONS = {
  own: 'You gave a sample for these',
  declared: 'These declare their output',
  content: 'The sandbox answers these from its own files, pages or database',
  text: 'These answered in plain text or with no fields, and a sample needs JSON with fields',
};
type SkipReason = keyof typeof SKIP_REASONS;

export interface TakenSamples {
  /** The catalogue's latest version, which is new if any sample changed. */
  version: CatalogueVersion;
  /** The tools whose sample is new, or has gained a field. */
  changed: string[];
  unchanged: string[];
  skipped: { tool: string; reason: SkipReason }[];
  /** How many different keys were left out, since they may be data. */
  droppedKeys: number;
}

/** The words of the tools' own definitions, which are stored already and so give nothing away. */
function collectDefinitionWords(services: readonly Service[]): Set<string> {
  const texts = services.flatMap(({ tools }) =>
    tools.map(({ name, description, inputSchema, outputSchema }) =>
      JSON.stringify([name, description, inputSchema, outputSchema]),
    ),
  );
  return new Set(texts.flatMap(splitIntoWords));
}

const declaresOutput = ({ outputSchema = {} }: Tool): boolean =>
  Object.keys(isJsonObject(outputSchema.properties) ? outputSchema.properties : {}).length > 0;

function isServedByEngine(graph: Graph, { id, service: name }: Tool): boolean {
  const [service, profiles = []] = [graph.services.get(name), graph.profiles.get(id)];
  return profiles.some((profile) => service && getToolBackend(service, profile).operation !== 'records');
}

const hasFields = (shape: Json): boolean => listLeaves(shape).some(({ path }) => /[a-z]/i.test(path));

/** By tool, from the successful results of the latest records. */
async function collectResultShapes(
  { database }: Workspace,
  services: readonly Service[],
  onDroppedKey: (tool: string, key: string) => void,
): Promise<Map<string, Json>> {
  const words = collectDefinitionWords([...services, ...listBuiltinServices()]);
  const isFieldWord = (word: string): boolean =>
    [word, pluralize.singular(word)].some((each) => RESULT_FIELD_WORDS.has(each) || words.has(each));
  const chooseSwitch = (name: string): boolean => DEFAULT_TRUE_FIELD_PATTERN.test(name) || SUCCESS_FLAG_WORDS.has(name);
  const left = new Map(services.flatMap(({ tools }) => tools.map(({ id }) => [id, MAX_RESULTS_PER_TOOL])));
  const shapes = new Map<string, Json>();
  for await (const events of streamGatewayEvents(database, MAX_RECORDS))
    for (const { tool, ok, result, arguments: args } of listCalls(buildSteps(events))) {
      const count = left.get(tool);
      if (!ok || !count) continue;
      left.set(tool, count - 1);
      const shape = extractResultShape(typeof result === 'object' ? result : null, {
        isFieldWord,
        chooseSwitch,
        argumentTexts: new Set(listLeaves(args).map(({ value }) => `${value}`)),
        onDroppedKey: (key) => onDroppedKey(tool, key),
      });
      shapes.set(tool, mergeShapes(shapes.get(tool) ?? null, hasFields(shape) ? shape : null));
    }
  return shapes;
}

/** Adds the shapes of the gateways' real results to the catalogue's samples, as its next version. */
export async function takeResultShapesAsSamples(workspace: Workspace, key: string): Promise<TakenSamples> {
  const catalogue = await getCatalogue(workspace, key);
  const { services } = await loadCatalogueContents(workspace, catalogue.id);
  const graph = await loadCatalogueGraph(workspace, catalogue.id);
  const dropped = new Map<string, Set<string>>();
  const shapes = await collectResultShapes(workspace, services, (tool, name) =>
    dropped.set(tool, (dropped.get(tool) ?? new Set<string>()).add(name)),
  );
  const taken: Omit<TakenSamples, 'version'> = { changed: [], unchanged: [], skipped: [], droppedKeys: 0 };
  const version = await updateCatalogue(workspace, catalogue, "Took samples from a gateway's results", (latest) => {
    const samples = new Map(Object.entries(latest.deployment?.samples ?? {}));
    for (const tool of latest.services.flatMap(({ tools }) => tools)) {
      const [shape, before] = [shapes.get(tool.id), samples.get(tool.id)];
      if (shape === undefined) continue;
      const reason: SkipReason | false =
        (before !== undefined && !isExtractedShape(before) && 'own') ||
        (declaresOutput(tool) && 'declared') ||
        (isServedByEngine(graph, tool) && 'content') ||
        (shape === null && 'text');
      if (reason) {
        taken.skipped.push({ tool: tool.id, reason });
        continue;
      }
      samples.set(tool.id, mergeShapes(before ?? null, shape));
      taken[isEqual(samples.get(tool.id), before) ? 'unchanged' : 'changed'].push(tool.id);
      taken.droppedKeys += dropped.get(tool.id)?.size ?? 0;
    }
    const deployment = { ...(latest.deployment ?? EMPTY_DEPLOYMENT), samples: Object.fromEntries(samples) };
    return taken.changed.length > 0 ? { deployment } : {};
  });
  return { ...taken, version };
}

/** A sentence each, for the page and the command line. */
export function describeTakenSamples({ version, changed, unchanged, skipped, droppedKeys }: TakenSamples): string[] {
  if (changed.length + unchanged.length + skipped.length === 0)
    return [`No gateway has recorded a successful call to a tool of “${version.name}”. Nothing was changed.`];
  return [
    changed.length > 0
      ? `Version ${version.number} of “${version.name}” has new samples for ${formatList(changed)}.`
      : `“${version.name}” gained no sample.`,
    ...(unchanged.length > 0 ? [`Up to date already: ${formatList(unchanged)}.`] : []),
    ...Object.entries(SKIP_REASONS).flatMap(([reason, text]) => {
      const tools = skipped.flatMap((each) => (each.reason === reason ? each.tool : []));
      return tools.length > 0 ? `${text}, so they were left alone: ${formatList(tools)}.` : [];
    }),
    ...(droppedKeys > 0
      ? [`Left out: ${formatCount(droppedKeys, 'key')} that may be data and not the name of a field.`]
      : []),
  ];
}
