import { Document, isCollection, isScalar, visit } from 'yaml';
import { z } from 'zod';
import { parseDocumentWithLines } from '../../catalog/document';
import type { JsonPath } from '../../catalog/lines';
import type { Graph } from '../../graph/graph';
import { isInputError } from '../../support/errors';
import { isJsonObject, type JsonObject } from '../../support/json';
import { listScenarioMistakes } from '../checks/mistakes';
import { type Scenario, toWrittenScenario, withScenarioId, writtenScenarioSchema } from '../scenario';

export interface ScenarioYamlCheck {
  /** Present whenever the text has a scenario's shape, even if it names a tool that the catalogue lacks. */
  scenario?: Scenario;
  /** `path` leads from the top of the scenario. */
  mistakes: { line: number; path: JsonPath; message: string }[];
  findLine(path: JsonPath): number;
}

/** One scenario, with no file header. */
export function formatScenarioYaml(scenario: Scenario): string {
  const document = new Document(toWrittenScenario(scenario), { aliasDuplicateObjects: false });
  visit(document, {
    Seq(_, node) {
      node.flow = node.items.every((item) => isScalar(item) && !isCollection(item)) && String(node).length < 80;
    },
  });
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}

/** Reads one scenario, or a whole file that holds one. It never throws for what the text says. */
export function checkScenarioYaml(graph: Graph, text: string): ScenarioYamlCheck {
  try {
    const { document, findLines } = parseDocumentWithLines('scenario', new TextEncoder().encode(text));
    const listed = isJsonObject(document) && Array.isArray(document.scenarios) ? document.scenarios : undefined;
    const findLine = (path: JsonPath): number => findLines?.([listed ? ['scenarios', 0, ...path] : path])[0] ?? 1;
    const parsed = writtenScenarioSchema.safeParse(listed ? listed[0] : document);
    const scenario = parsed.data && withScenarioId(parsed.data);
    const found = scenario
      ? listScenarioMistakes(graph, scenario)
      : (parsed.error?.issues ?? []).map(({ path, message }) => ({ path: path as JsonPath, message }));
    return { scenario, mistakes: found.map((each) => ({ ...each, line: findLine(each.path) })), findLine };
  } catch (error) {
    if (!isInputError(error)) throw error;
    const line = Number(/, line (\d+)/.exec(error.message)?.[1] ?? 1);
    return { mistakes: [{ line, path: [], message: error.message.replace(/^[^:]*: /, '') }], findLine: () => 1 };
  }
}

/** The JSON Schema of one scenario, with every part written out in place: it has no `$ref`. */
export const getScenarioJsonSchema = (): JsonObject =>
  z.toJSONSchema(writtenScenarioSchema, { io: 'input', target: 'draft-7', unrepresentable: 'any' }) as JsonObject;
