import { isCollection, isMap, isScalar, isSeq } from 'yaml';
import type { DocumentWithLines, JsonPath } from '../../catalog/lines';
import { type DocumentMistake, listThrownMistakes, locateMistakes, prefixMistakePaths } from '../../catalog/mistakes';
import { getValueAtPath } from '../../catalog/schema-outline';
import { createYamlDocument, mergeMisreadings } from '../../catalog/versioned';
import type { Graph } from '../../graph/graph';
import type { Json } from '../../support/json';
import { capitalise } from '../../support/text';
import { type Scenario, toWrittenScenario } from '../scenario';
import { isScenarioTextPath, parseScenarioDocument } from './document';
import { checkScenarioEntry } from './entry';

export { getScenarioJsonSchema } from './json-schema';

export interface ScenarioYamlCheck {
  /** Present whenever the text has a scenario's shape and says what it seems to, even if it names an unknown tool. */
  scenario?: Scenario;
  /** `path` leads from the top of the scenario. */
  mistakes: { line: number; path: JsonPath; message: string }[];
  findLine(path: JsonPath): number;
}

const MAX_INLINE_LENGTH = 90;

/** The parts that a person fills in key by key, and so wants on lines of their own. */
const BLOCK_PATH_PATTERN =
  /^(\w*|world\.\w+|(rules|allows|done|facts)\.\d+|plans\.\w+(\.calls)?|world\.records\.[^.]+\.[^.]+)$/;

/** Puts each short list or map on one line. */
function inlineShortParts(node: unknown, path: JsonPath): void {
  if (!isCollection(node)) return;
  const [isBlock, text] = [BLOCK_PATH_PATTERN.test(path.join('.')), JSON.stringify(node)];
  const isWords = isSeq(node) && isScenarioTextPath([...path, 0]);
  const holdsWords = ['user', 'done'].includes(String(path[0]));
  if (
    !isBlock &&
    !isWords &&
    !(holdsWords && path.at(-1) !== 'tools') &&
    text.length < MAX_INLINE_LENGTH &&
    !text.includes('\\n')
  )
    node.flow = true;
  else if (isMap(node))
    for (const { key, value } of node.items)
      inlineShortParts(value, [...path, String(isScalar(key) ? key.value : key)]);
  else for (const [at, item] of node.items.entries()) inlineShortParts(item, [...path, at]);
}

/** One scenario, with no file header. */
export function formatScenarioYaml(scenario: Scenario): string {
  const document = createYamlDocument(toWrittenScenario(scenario));
  inlineShortParts(document.contents, []);
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}

const NAME = 'scenario';

function checkSource(graph: Graph, source: DocumentWithLines): ScenarioYamlCheck {
  const listed = getValueAtPath(source.document, ['scenarios']);
  const root: JsonPath = Array.isArray(listed) && listed.length > 0 ? ['scenarios', 0] : [];
  const { scenario, mistakes } = checkScenarioEntry(graph, getValueAtPath(source.document, root) as Json);
  const misreadings = source.listMisreadings?.() ?? [];
  const message = 'This is a second scenario. Keep one here, or import the whole file on the Recipes screen.';
  const extra: DocumentMistake[] =
    Array.isArray(listed) && listed.length > 1 ? [{ path: ['scenarios', 1], message }] : [];
  const all = mergeMisreadings([...misreadings, ...extra], prefixMistakePaths(root, mistakes));
  return {
    scenario: misreadings.length + extra.length === 0 ? scenario : undefined,
    mistakes: locateMistakes(NAME, source, all).map(({ line, path, message }) => ({
      line,
      path: path.slice(root.length),
      message,
    })),
    findLine: (path) => source.findLines?.([[...root, ...path]])[0] ?? 1,
  };
}

/** Reads one scenario, or a whole file that holds one. It never throws for what the text says. */
export function checkScenarioYaml(graph: Graph, text: string): ScenarioYamlCheck {
  let source: DocumentWithLines;
  try {
    source = text.trim()
      ? parseScenarioDocument({ name: NAME, bytes: new TextEncoder().encode(text) })
      : { document: {} };
  } catch (error) {
    const mistakes = listThrownMistakes(NAME, error).map(({ line, path, message }) => ({
      line,
      path,
      message: capitalise(message),
    }));
    return { mistakes, findLine: () => 1 };
  }
  return checkSource(graph, { ...source, document: source.document ?? {} });
}
