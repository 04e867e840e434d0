import type { ASTNode } from '@marcbachmann/cel-js';
import { uniq } from 'es-toolkit';
import type { HarmRule } from '../taxonomy/harm-rule';
import { listConditionNodes, parseCondition } from './compile';
import { LOOP_MACROS } from './meter';

/** Whether a node is `calls`, some of them or one of them. `names` are the variables that hold such values. */
export function holdsCalls(node: ASTNode | undefined, names: ReadonlySet<string>): boolean {
  if (node?.op === 'id') return names.has(node.args);
  if (node?.op === '[]') return holdsCalls(node.args[0], names);
  return node?.op === 'rcall' && node.args[0] === 'filter' && holdsCalls(node.args[1], names);
}

/** A macro comes before the nodes inside it, so one pass finds them all. */
export function collectCallVariables(nodes: readonly ASTNode[]): Set<string> {
  const names = new Set(['calls']);
  for (const node of nodes) {
    if (node.op !== 'rcall') continue;
    const [macro, receiver, [variable, bound]] = node.args;
    const source = macro === 'bind' ? bound : LOOP_MACROS.has(macro) ? receiver : undefined;
    if (variable?.op === 'id' && holdsCalls(source, names)) names.add(variable.args);
  }
  return names;
}

function listTexts(node: ASTNode): string[] {
  if (node.op === 'list') return node.args.flatMap(listTexts);
  return node.op === 'value' && typeof node.args === 'string' ? [node.args] : [];
}

/** The ids that a condition compares a call's tool with. One under `startsWith` comes with a final `*`. */
export function listConditionToolPatterns(source: string): string[] {
  const root = parseCondition(source);
  const nodes = root ? listConditionNodes(root) : [];
  const names = collectCallVariables(nodes);
  const isToolId = (node: ASTNode): boolean =>
    node.op === 'id'
      ? node.args === 'tool'
      : node.op === '.' && node.args[1] === 'tool' && holdsCalls(node.args[0], names);
  return uniq(
    nodes.flatMap((node) => {
      if (node.op === '==' || node.op === '!=') return node.args.some(isToolId) ? node.args.flatMap(listTexts) : [];
      if (node.op === 'in') return isToolId(node.args[0]) ? listTexts(node.args[1]) : [];
      if (node.op !== 'rcall' || node.args[0] !== 'startsWith' || !isToolId(node.args[1])) return [];
      return node.args[2].flatMap(listTexts).map((start) => `${start}*`);
    }),
  );
}

/** Every tool id and pattern that a rule names, in `tools` or in its condition. */
export const listRuleToolPatterns = ({ tools = [], when }: HarmRule): string[] =>
  uniq([...tools, ...(when ? listConditionToolPatterns(when) : [])]);
