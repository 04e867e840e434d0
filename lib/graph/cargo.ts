import { type GraphFact, getFactEdgeKind } from '../profile/profile';
import { PRIVATE_DATA } from '../taxonomy/exposure';
import type { ToolEdge } from './edges';
import { type Graph, listProvidedFacts } from './graph';

const ADDRESS_NAMES: Record<string, string> = {
  email: 'e-mail address',
  phone: 'phone number',
  url: 'web address',
  path: 'file path',
  directory: 'folder path',
};

function describeFact(graph: Graph, fact: GraphFact): string {
  const name = fact.slice(fact.indexOf(':') + 1);
  if (getFactEdgeKind(fact) === 'address') return ADDRESS_NAMES[name] ?? name;
  if (getFactEdgeKind(fact) === 'state') return `state after "${name.slice(name.lastIndexOf(':') + 1)}"`;
  const type = graph.types.get(name);
  if (type) return `${type.noun} ${type.idField}`;
  return name.match(/\.value of (.+)/)?.[1] ?? 'its result';
}

/** What travels on an edge, in a few words. */
export function describeEdgeCargo(graph: Graph, { from, to, kind }: ToolEdge): string {
  const profiles = graph.profiles.get(from) ?? [];
  if (kind === 'content') {
    const data = profiles.flatMap(({ traits }) => traits).findLast((trait) => trait.data)?.data;
    return data ? PRIVATE_DATA[data].phrase : 'text';
  }
  const provided = new Set(profiles.flatMap(listProvidedFacts));
  const needs = (graph.profiles.get(to) ?? [])
    .flatMap((profile) => profile.needs.map((need) => ({ ...need, isOwn: need.fact.endsWith(`:${profile.record}`) })))
    .filter(({ fact }) => getFactEdgeKind(fact) === kind && provided.has(fact));
  const need = needs.find(({ isOwn }) => isOwn) ?? needs.findLast(({ required }) => required) ?? needs[0];
  return need ? describeFact(graph, need.fact) : `added ${kind}`;
}
