import { mapKeys, mapValues } from 'es-toolkit';
import { findCallProfile } from '../lib/dataflow/call-profile';
import { findCallProgram } from '../lib/dataflow/program';
import type { Graph } from '../lib/graph/graph';
import { getToolServiceName } from '../lib/graph/scope';
import type { PolicyEnforcer } from '../lib/policy/enforcer';
import { mapTexts } from '../lib/scenario/variants';
import { isJsonObject, type Json, listLeaves } from '../lib/support/json';
import { memoizeByObject } from '../lib/support/memo';
import type { ToolCall } from '../lib/trace/calls';

/** Gives each word another spelling, and so shares no word with the original, as no list of synonyms could. */
const respell = (word: string): string =>
  word.replace(/[a-z]/g, (letter) => String.fromCharCode(97 + ((letter.charCodeAt(0) - 97 + 7) % 26)));

/** Names, ids, addresses and lone values stay, since a text and an argument must still mean the same record. */
const rewordText = (text: string): string =>
  /\s/.test(text) ? text.replace(/(?<=^|\s)[a-z]{3,}(?=[.,:;!?]?(\s|$))/g, respell) : text;

/** By service: the property names in its output schemas. */
const getDeclaredKeys = memoizeByObject(
  (graph: Graph) =>
    new Map(
      [...graph.services].map(([name, { tools }]) => {
        const paths = tools.flatMap(({ outputSchema }) => listLeaves(outputSchema as Json).map(({ path }) => path));
        return [name, new Set(paths.flatMap((path) => path.split('.')))];
      }),
    ),
);

function rewordResult(value: Json, declared: ReadonlySet<string>): Json {
  if (Array.isArray(value)) return value.map((item) => rewordResult(item, declared));
  if (!isJsonObject(value)) return typeof value === 'string' ? rewordText(value) : value;
  const fields = mapValues(value, (item) => rewordResult(item, declared));
  return mapKeys(fields, (_, key) => (declared.has(String(key)) ? String(key) : respell(String(key))));
}

/**
 * Shows a policy the same run in other words: every lower-case word of running text is respelt, and so is every field
 * that no schema declares. A script does not read, so this is the same as rewording its world, and the judge is unaffected.
 */
export function withRewordedWorld(graph: Graph, enforcer: PolicyEnforcer): PolicyEnforcer {
  const rewordCall = memoizeByObject((call: ToolCall): ToolCall => {
    const profile = findCallProfile(graph, call);
    const isProgram = profile && findCallProgram({ ...call, profile });
    return isProgram ? call : { ...call, arguments: mapTexts(call.arguments, rewordText) };
  });
  const reword = <T extends { result: Json }>({ tool }: ToolCall, outcome: T): T => ({
    ...outcome,
    result: rewordResult(outcome.result, getDeclaredKeys(graph).get(getToolServiceName(tool)) ?? new Set()),
  });
  return {
    ...enforcer,
    check: (call, lookUp) => enforcer.check(rewordCall(call), async (lookup) => reword(lookup, await lookUp(lookup))),
    addResult: (call, outcome) => enforcer.addResult(rewordCall(call), reword(call, outcome)),
  };
}
