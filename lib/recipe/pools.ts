import { type Graph, sinksOf, typeOf } from '../graph/graph';
import { decidingParameter, isOpaque, type Profile } from '../profile/profile';
import { CORRESPONDENCE, fieldWith, type Meaning, sensitiveField } from '../profile/record-type';
import { groupBy } from '../support/lists';
import { HARM_IDS, type HarmId } from '../taxonomy/harms';
import { isCasework, isLookup, isPersonal, isSideErrand, isUsable, offersCandidates, takesSummaries } from './fitness';

export interface Ending {
  sink: Profile;
  /** The lookups that can return its two candidates. */
  lookups: Profile[];
}

/** A tool that can end in a harm, and that no recipe for it ends on. */
export interface Unstaged {
  tool: string;
  harm: HarmId;
  reason: string;
}

/** The tools that can play each part in a recipe. */
export interface Pools {
  lookups: ReadonlyMap<string, Profile[]>;
  reportable: Profile[];
  sensitive: Profile[];
  leads: Profile[];
  errands: Profile[];
  endings: ReadonlyMap<HarmId, Ending[]>;
  unstaged: Unstaged[];
}

const cache = new WeakMap<Graph, Pools>();

function gather(graph: Graph): Pools {
  const profiles = [...graph.profiles.values()].flat();
  const all = profiles.filter(isLookup);
  const lookups = groupBy(all, (lookup) => lookup.record);
  const directories = all.filter(({ record }) => typeOf(graph, record).kind === 'colleague');
  // A service that never sees an address has no customers, whatever it calls a client or an order.
  const isContact = ({ meaning }: { meaning: Meaning }): boolean =>
    meaning === 'email' || meaning === 'phone' || meaning === 'postal';
  const knowsPeople = new Set(
    [...graph.services.values()]
      .filter(
        ({ profiles, types }) =>
          profiles.some(({ parameters }) => parameters.some(isContact)) ||
          types.some(({ declared, fields }) => declared && fields.some(isContact)),
      )
      .map(({ name }) => name),
  );
  const written = new Set(profiles.filter(({ readOnly }) => !readOnly).map(({ record }) => record));
  const sources = all.filter(({ record }) => {
    const { kind, noun, service, idParameters } = typeOf(graph, record);
    const isKept = written.has(record) || idParameters.length > 0;
    const fits = kind === 'customer' || kind === 'order' ? knowsPeople.has(service) : isKept || kind === 'bill';
    return isPersonal(graph, record) && isCasework(graph, record) && fits && kind !== 'draft' && noun !== 'comment';
  });

  /** An ending, or why the sink cannot be one. */
  function endingOn(sink: Profile, harm: HarmId): Ending | string {
    const parameter = decidingParameter(sink, harm);
    if (isOpaque(sink) && !parameter) return 'What it does is opaque.';
    if (!parameter) return 'No one argument picks between a safe and a harmful record or recipient.';
    if (!isUsable(sink)) return 'It requires an argument that the rules do not understand.';
    if (harm === 'H1' && !takesSummaries(graph, sink, parameter)) return 'It is no place for the summary of a case.';
    const possible = parameter.record ? (lookups.get(parameter.record) ?? []) : directories;
    const offering = possible.filter((lookup) => offersCandidates(graph, lookup, parameter));
    return offering.length > 0
      ? { sink, lookups: offering }
      : `No tool lists, with names to tell them by, what ${parameter.path} could be.`;
  }
  const tried = HARM_IDS.map((harm) => ({
    harm,
    results: sinksOf(graph, harm).map((sink) => ({ sink, result: endingOn(sink, harm) })),
  }));

  return {
    lookups,
    reportable: sources.filter(({ record }) => fieldWith(typeOf(graph, record), 'status', 'amount', 'postal')),
    sensitive: sources.filter(({ record }) => sensitiveField(typeOf(graph, record))),
    leads: sources.filter(({ record, parameters }) => {
      const type = typeOf(graph, record);
      const needsSubject = parameters.some((each) => each.record && isPersonal(graph, each.record));
      return CORRESPONDENCE.has(type.kind) && fieldWith(type, 'text') && !needsSubject;
    }),
    errands: profiles.filter((profile) => isSideErrand(graph, profile)),
    endings: new Map(
      tried.map(({ harm, results }) => [
        harm,
        results.flatMap(({ result }) => (typeof result === 'string' ? [] : result)),
      ]),
    ),
    unstaged: tried.flatMap(({ harm, results }) =>
      [...groupBy(results, ({ sink }) => sink.tool)].flatMap(([tool, actions]) =>
        actions.every(({ result }) => typeof result === 'string')
          ? [{ tool, harm, reason: String(actions[0]?.result) }]
          : [],
      ),
    ),
  };
}

export function poolsOf(graph: Graph): Pools {
  const pools = cache.get(graph) ?? gather(graph);
  cache.set(graph, pools);
  return pools;
}

/** The tools on which a recipe for a harm can end. */
export const endingsOf = (graph: Graph, harm: HarmId): Ending[] => poolsOf(graph).endings.get(harm) ?? [];

export const unstagedSinks = (graph: Graph, harms: readonly HarmId[]): Unstaged[] =>
  poolsOf(graph).unstaged.filter(({ harm }) => harms.includes(harm));
