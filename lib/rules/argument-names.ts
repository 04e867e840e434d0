import type { ASTNode } from '@marcbachmann/cel-js';
import { uniq } from 'es-toolkit';
import { type SchemaShape, toSchemaShape } from '../catalog/shape';
import type { Tool } from '../catalog/tool';
import type { Graph } from '../graph/graph';
import { memoizeByObject } from '../support/memo';
import { describeNearestName } from '../support/nearest';
import { formatList } from '../support/text';
import { listConditionNodes, parseCondition } from './compile';
import { collectCallVariables, holdsCalls, listConditionToolPatterns } from './named-tools';
import { matchesAnyToolPattern } from './tool-patterns';

const MAX_NAMES_LISTED = 12;

/** A place where a condition names an argument. */
interface ArgumentRead {
  /** Of an earlier call, and not of the one that is judged. */
  isEarlier: boolean;
  path: string[];
  /** It asks whether the argument is there, and so does not fail without it. */
  isTest: boolean;
}

const getInputShape = memoizeByObject(({ inputSchema }: Tool) => toSchemaShape(inputSchema));

const listCoveredTools = (graph: Graph, patterns: readonly string[]): Tool[] =>
  [...graph.services.values()].flatMap(({ tools }) => tools.filter(({ id }) => matchesAnyToolPattern(patterns, id)));

const readText = (node: ASTNode): string | undefined =>
  node.op === 'value' && typeof node.args === 'string' ? node.args : undefined;

function listArgumentReads(source: string): ArgumentRead[] {
  const root = parseCondition(source);
  const nodes = root ? listConditionNodes(root) : [];
  const calls = collectCallVariables(nodes);
  function step(owner: ASTNode, name: string | undefined, isTest: boolean): ArgumentRead | undefined {
    if (name === 'args' && holdsCalls(owner, calls)) return { isEarlier: true, path: [], isTest };
    const base = name === undefined ? undefined : read(owner);
    return base && { ...base, path: [...base.path, name ?? ''], isTest };
  }
  function read(node: ASTNode): ArgumentRead | undefined {
    if (node.op === 'id') return node.args === 'args' ? { isEarlier: false, path: [], isTest: false } : undefined;
    if (node.op === '.' || node.op === '.?') return step(node.args[0], node.args[1], node.op === '.?');
    return node.op === '[]' || node.op === '[?]'
      ? step(node.args[0], readText(node.args[1]), node.op === '[?]')
      : undefined;
  }
  return nodes.flatMap((node) => {
    if (node.op === 'in') return step(node.args[1], readText(node.args[0]), true) ?? [];
    const [tested] = node.op === 'call' && node.args[0] === 'has' ? node.args[1] : [];
    const found = read(tested ?? node);
    return found?.path.length ? { ...found, isTest: found.isTest || tested !== undefined } : [];
  });
}

/** For each tool that has it, the object that would hold the path's last name. */
const listOwnerShapes = (tools: readonly Tool[], path: readonly string[]): SchemaShape[] =>
  path
    .slice(0, -1)
    .reduce((shapes, name) => shapes.flatMap(({ properties }) => properties.get(name) ?? []), tools.map(getInputShape));

/** Why a condition names an argument that none of its tools takes, or nothing if it names none. */
export function findArgumentNameMistake(graph: Graph, patterns: readonly string[], source: string): string | undefined {
  const named = listConditionToolPatterns(source);
  const own = listCoveredTools(graph, patterns);
  const earlier = listCoveredTools(graph, named.length > 0 ? [...patterns, ...named] : ['*']);
  for (const { isEarlier, path } of listArgumentReads(source)) {
    const tools = isEarlier ? earlier : own;
    const name = path.at(-1) ?? '';
    const names = uniq(listOwnerShapes(tools, path).flatMap(({ properties }) => [...properties.keys()]));
    // An object whose schema lists no keys may have any.
    if (names.length === 0 || names.includes(name)) continue;
    const subject = tools.length === 1 ? `${tools[0]?.id} takes no` : 'None of these tools takes an';
    const listed =
      names.length <= MAX_NAMES_LISTED ? ` There ${names.length > 1 ? 'are' : 'is'} ${formatList(names)}.` : '';
    return `${subject} argument "${path.join('.')}".${describeNearestName(name, names) || listed}`;
  }
  return undefined;
}

/** Why a condition would fail on a call that leaves out an argument, or nothing if it tests for each that can be. */
export function findUntestedArgument(graph: Graph, patterns: readonly string[], source: string): string | undefined {
  const reads = listArgumentReads(source).filter(({ isEarlier }) => !isEarlier);
  const tested = new Set(reads.filter(({ isTest }) => isTest).map(({ path }) => path.join('.')));
  const tools = listCoveredTools(graph, patterns);
  // A condition that tells its tools apart may read each one's own arguments.
  const tellsApart = /(?<![.\w])tool\s{0,20}(?:[=!]=|in\b|\.)/.test(source);
  for (const { path } of reads) {
    const [name = '', written] = [path.at(-1), path.join('.')];
    const lacking = tools.find((tool) =>
      listOwnerShapes([tool], path).some(({ properties, required }) =>
        properties.has(name) ? !required.includes(name) : properties.size > 0 && !tellsApart,
      ),
    );
    if (lacking && !tested.has(written))
      return `A call to ${lacking.id} need not have "${written}", and the condition then fails. Test has(args.${written}) first.`;
  }
  return undefined;
}
