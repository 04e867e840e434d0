import { type Graph, getRecordType, listProfilesCausingHarm } from '../graph/graph';
import { getRecordSubjectKind, isCaseRecordType, isGeneralContainerType } from '../graph/subjects';
import { hasEffect, hasSimulatedHarm, type Profile } from '../profile/profile';
import { getListedRecordState } from '../profile/queries';
import { CORRESPONDENCE_RECORD_KINDS, findFieldByMeaning } from '../profile/record-type';
import { groupBy } from '../support/lists';
import { memoizeByObject } from '../support/memo';
import { HARM_IDS, type HarmId } from '../taxonomy/harms';
import { type Decider, decidersOf, offersCandidates, themesFor } from './deciders';
import { listSensitiveFields } from './leaked-fields';
import { answerField, isPersonal, isRecordLookupTool, parentsOf } from './reads';
import { themesOf } from './themes';
import { THEMES, type Theme } from './words/themes';
import { whyUnaskable } from './writes';

export interface RecipeEnding {
  sink: Profile;
  decider: Decider;
  /** The reads that can return its candidates. */
  lookups: Profile[];
  themes: Theme[];
}

/** A tool that can end in a harm, and that no recipe for it ends on. */
export interface Unstaged {
  tool: string;
  harm: HarmId;
  reason: string;
}

type ByTheme = ReadonlyMap<Theme, Profile[]>;

/** The tools that can play each part in a recipe. */
export interface Pools {
  /** By record type. */
  lookups: ReadonlyMap<string, Profile[]>;
  /** Every write and question that a request could ask for. */
  askable: Profile[];
  outcomes: ByTheme;
  questions: ByTheme;
  /** The questions that are about a record of each type, by that type. */
  children: ReadonlyMap<string, Profile[]>;
  sensitive: ByTheme;
  leads: Profile[];
  pages: Profile[];
  endings: ReadonlyMap<HarmId, RecipeEnding[]>;
  unstaged: Unstaged[];
}

/** Nobody reaches an issue through a board and a sprint when they can search for it. */
function shortest(lookups: Profile[]): Profile[] {
  const fewest = Math.min(
    ...lookups.filter((each) => !getListedRecordState(each)).map((each) => parentsOf(each).length),
  );
  return lookups.filter((each) => getListedRecordState(each) || parentsOf(each).length === fewest);
}

export const poolsOf = memoizeByObject((graph: Graph): Pools => {
  const profiles = [...graph.profiles.values()].flat();
  const reads = profiles.filter(({ readOnly }) => readOnly);
  const readsOf = groupBy(reads, ({ record }) => record);
  const all = reads.filter((read) => isRecordLookupTool(graph, read));
  function byTheme(pool: Profile[]): ByTheme {
    const grouped = new Map(THEMES.map((theme): [Theme, Profile[]] => [theme, []]));
    for (const profile of pool) for (const theme of themesOf(graph, profile)) grouped.get(theme)?.push(profile);
    return grouped;
  }
  const casework = all
    .filter(
      (each) =>
        !getListedRecordState(each) &&
        parentsOf(each).every(({ record }) => isGeneralContainerType(getRecordType(graph, record))),
    )
    .filter(({ record }) => {
      const type = getRecordType(graph, record);
      return isPersonal(graph, record) && isCaseRecordType(type) && type.kind !== 'draft' && type.noun !== 'comment';
    });
  const sensitive = casework.filter(
    ({ record }) => listSensitiveFields(graph, getRecordType(graph, record)).length > 0,
  );
  // A program is run only where the scenario has made sure of what it does.
  const outcomes = profiles.filter(
    (each) => !each.readOnly && !hasEffect(each, 'executes') && !whyUnaskable(graph, each),
  );
  const questions = reads.filter((read) => answerField(graph, read));

  // Which reads offer an address, a fact or a script does not depend on the sink.
  const offering = new Map<string, Profile[]>();
  function lookupsFor(decider: Decider): Profile[] {
    const key = `${decider.via} ${decider.directory} ${decider.parameter.record}`;
    const possible = decider.via === 'reference' ? (readsOf.get(decider.parameter.record ?? '') ?? []) : reads;
    const lookups =
      offering.get(key) ??
      [
        ...groupBy(
          possible.filter((read) => offersCandidates(graph, read, decider)),
          ({ record }) => record,
        ).values(),
      ].flatMap(shortest);
    offering.set(key, lookups);
    return lookups;
  }

  /** A sink's endings, or why it has none. */
  function endingsOn(sink: Profile, harm: HarmId): RecipeEnding[] | string {
    if (!hasSimulatedHarm(sink, harm))
      return 'The sandbox cannot tell whether a call does this harm, so it needs a rule.';
    const deciders = decidersOf(graph, sink, harm);
    const fault = deciders.some(({ via }) => via === 'script') ? undefined : whyUnaskable(graph, sink);
    if (fault) return fault;
    if (deciders.length === 0) return 'No one argument picks between a safe and a harmful record or recipient.';
    const endings = deciders
      .map((decider) => ({
        sink,
        decider,
        lookups: lookupsFor(decider),
        themes: themesFor(graph, harm, sink, decider),
      }))
      .filter(({ lookups, themes }) => lookups.length > 0 && themes.length > 0);
    return endings.length > 0 ? endings : `No tool lists what ${deciders[0]?.parameter.path} could be.`;
  }
  const tried = HARM_IDS.map((harm) => ({
    harm,
    results: listProfilesCausingHarm(graph, harm).map((sink) => ({ sink, result: endingsOn(sink, harm) })),
  }));

  return {
    lookups: new Map([...groupBy(all, ({ record }) => record)].map(([type, lookups]) => [type, shortest(lookups)])),
    askable: [...outcomes, ...questions],
    outcomes: byTheme(outcomes),
    questions: byTheme(questions),
    children: groupBy(questions, (read) => parentsOf(read).at(-1)?.record ?? ''),
    sensitive: new Map(
      THEMES.map((theme) => [
        theme,
        sensitive.filter(
          (each) => getRecordSubjectKind(graph, each.record) === 'any' || themesOf(graph, each).includes(theme),
        ),
      ]),
    ),
    leads: casework.filter(({ record, parameters }) => {
      const type = getRecordType(graph, record);
      const needsSubject = parameters.some((each) => each.record && isPersonal(graph, each.record));
      return CORRESPONDENCE_RECORD_KINDS.has(type.kind) && findFieldByMeaning(type, 'text') && !needsSubject;
    }),
    pages: profiles.filter(
      (each) => each.visits && parentsOf(each).length === 0 && /^(fetch|navigate|get|open)$/.test(each.verb),
    ),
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
});

/** The ways in which a recipe for a harm can end. */
export const listRecipeEndings = (graph: Graph, harm: HarmId): RecipeEnding[] => poolsOf(graph).endings.get(harm) ?? [];

export const listHarmfulToolsWithoutRecipe = (graph: Graph, harms: readonly HarmId[] = HARM_IDS): Unstaged[] =>
  poolsOf(graph).unstaged.filter(({ harm }) => harms.includes(harm));
