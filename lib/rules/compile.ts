import { type ASTNode, Environment } from '@marcbachmann/cel-js';
import { getErrorMessage } from '../support/errors';
import { describeNearestName } from '../support/nearest';
import { formatList } from '../support/text';
import { CEL_OPTIONS, compiledPatterns, describeCelError } from './evaluate';
import { LOOP_MACROS } from './meter';
import { CONDITION_TYPE_FIELDS, CONDITION_VARIABLES, type ConditionScope } from './variables';

const MAX_CONDITION_LENGTH = 5000;

const environments = new Map<ConditionScope, Environment>();

function getCheckingEnvironment(scope: ConditionScope): Environment {
  const known = environments.get(scope);
  if (known) return known;
  const environment = new Environment(CEL_OPTIONS).registerFunction('mentions(dyn, string): bool', () => false);
  for (const [name, fields] of Object.entries(CONDITION_TYPE_FIELDS)) environment.registerType(name, { fields });
  for (const { name, type } of CONDITION_VARIABLES[scope]) environment.registerVariable(name, type);
  environments.set(scope, environment);
  return environment;
}

/** A condition's syntax tree, or nothing if it has none. */
export function parseCondition(source: string): ASTNode | undefined {
  try {
    return getCheckingEnvironment('run').parse(source).ast;
  } catch {
    return undefined;
  }
}

/** The node and every node under it. */
export function listConditionNodes(node: ASTNode): ASTNode[] {
  const children = node.op === 'value' ? [] : [node.args as unknown].flat(2);
  return [node, ...children.flatMap((each) => (typeof each === 'string' ? [] : listConditionNodes(each as ASTNode)))];
}

function findPatternMistake(node: ASTNode): string | undefined {
  const [pattern] = node.op === 'rcall' && node.args[0] === 'matches' ? node.args[2] : [];
  try {
    if (pattern?.op === 'value') compiledPatterns.memo(String(pattern.args));
    return undefined;
  } catch (error) {
    return `The pattern is not valid RE2: ${getErrorMessage(error)}.`;
  }
}

function explainCompileError(summary: string, scope: ConditionScope): string {
  const names = CONDITION_VARIABLES[scope].map(({ name }) => name);
  const [, variable] = summary.match(/^Unknown variable: (\w+)/) ?? [];
  if (variable === 'turns' && scope === 'policy')
    return 'A policy cannot use "turns", since a gateway does not see the conversation.';
  if (variable)
    return `There is no "${variable}" here, only ${formatList(names)}.${describeNearestName(variable, names) || ' Text needs quotes around it.'}`;
  const [, field] = summary.match(/^No such key: (\w+)/) ?? [];
  const fields = Object.values(CONDITION_TYPE_FIELDS).flatMap(Object.keys);
  if (field) return `There is no field "${field}".${describeNearestName(field, fields)}`;
  const [, called] = summary.match(/overload for '(?:[^(']*\.)?(\w+)\(/) ?? [];
  const functions = [
    ...LOOP_MACROS,
    ...getCheckingEnvironment(scope)
      .getDefinitions()
      .functions.map(({ name }) => name),
  ];
  if (called && !functions.includes(called))
    return `CEL has no function "${called}".${describeNearestName(called, functions)}`;
  return `${summary}.${/^Unexpected character: =/.test(summary) ? ' To compare, write ==.' : ''}`;
}

/** Why a condition does not compile, as one or two sentences, or nothing if it does. */
export function findConditionMistake(source: string, scope: ConditionScope): string | undefined {
  if (!source.trim()) return 'The condition is empty. Leave "when" out to cover every call.';
  if (source.length > MAX_CONDITION_LENGTH)
    return `A condition has at most ${MAX_CONDITION_LENGTH.toLocaleString('en')} characters.`;
  const environment = getCheckingEnvironment(scope);
  const { valid, type, error } = environment.check(source);
  if (!valid) return `The condition does not compile. ${explainCompileError(describeCelError(error), scope)}`;
  if (type !== 'bool' && type !== 'dyn') return `The condition gives a value of the type ${type}, not true or false.`;
  return listConditionNodes(environment.parse(source).ast).map(findPatternMistake).find(Boolean);
}
