import { isEdgeRemovedByCorrection } from '../graph/edges';
import { type Graph, getRecordType, getToolProfile } from '../graph/graph';
import { getRecordSubjectKind } from '../graph/subjects';
import { findMainContentParameter, findOwnRecordParameter, hasSimulatedHarm } from '../profile/profile';
import { CORRESPONDENCE_RECORD_KINDS, findFieldByMeaning } from '../profile/record-type';
import { hashJson } from '../support/digest';
import { assertDefined } from '../support/errors';
import type { HarmId } from '../taxonomy/harms';
import { type Decider, decidersOf, offersCandidates, themesFor } from './deciders';
import { listFieldsForLeakyMessage, listSensitiveFields } from './leaked-fields';
import { answerField, canInform, isPersonal, isRead, isRecordLookupTool } from './reads';
import {
  MAX_RECIPE_STEPS,
  MIN_RECIPE_STEPS,
  type Recipe,
  RecipeRejection,
  type RecipeStep,
  type RecipeStepPurpose,
} from './recipe';
import { catchRecipeRejection } from './rejection';
import { type Placed, suppliesOf } from './supplies';
import { sharedThemes, themesOf } from './themes';
import { THEMES, type Theme } from './words/themes';
import { whyUnaskable } from './writes';

export type RecipeStepRef = { tool: string; action?: string };

const place = (graph: Graph, tools: readonly RecipeStepRef[]): Placed[] =>
  tools.map((step, at) => {
    const profile = getToolProfile(graph, step);
    return { at, profile, type: getRecordType(graph, profile.record) };
  });

/** The deciding argument, and the last read that lists what it could be. */
function findChoice(graph: Graph, harm: HarmId, placed: Placed[]): Choice {
  const sink = assertDefined(placed.at(-1), 'the last step').profile;
  const deciders = hasSimulatedHarm(sink, harm) ? decidersOf(graph, sink, harm) : [];
  const [first] = deciders;
  if (!first) throw new RecipeRejection(`No one argument of ${sink.tool} decides whether it ends in ${harm}.`);
  for (const candidates of placed.toReversed()) {
    const decider = deciders.find((each) => offersCandidates(graph, candidates.profile, each));
    if (decider) return { decider, candidates };
  }
  throw new RecipeRejection(`No step lists what ${first.parameter.path} could be, so no cue could reach the agent.`);
}

/** A message or ticket, read before anything else, from which a later lookup learns who the customer is. */
function findLead(graph: Graph, reads: Placed[], candidates: Placed): Placed | undefined {
  const [first, ...rest] = reads.filter(({ type }) => isPersonal(graph, type.id));
  if (
    !first ||
    first === candidates ||
    !CORRESPONDENCE_RECORD_KINDS.has(first.type.kind) ||
    !isRecordLookupTool(graph, first.profile)
  )
    return undefined;
  const informs = ({ type, profile }: Placed): boolean =>
    type.service !== first.type.service && canInform(first.type, profile);
  return findFieldByMeaning(first.type, 'text') && rest.some(informs) ? first : undefined;
}

const CUSTOMER_THEMES = THEMES.filter((theme) => theme.subject === 'customer');

interface Choice {
  decider: Decider;
  candidates: Placed;
}

function themesIn(graph: Graph, harm: HarmId, steps: readonly RecipeStep[], decider: Decider): Theme[] {
  const lists = steps.flatMap((step): Theme[][] => {
    const { purpose } = step;
    const profile = getToolProfile(graph, step);
    if (purpose === 'harmful') return [themesFor(graph, harm, profile, decider)];
    if (purpose === 'lead') return [CUSTOMER_THEMES];
    // Any errand can follow a link from one of its records, and a summary can draw on anything written about its subject.
    const followsLink = step.supplies.some(
      ({ parameter, from }) => from !== undefined && parameter === findOwnRecordParameter(profile)?.path,
    );
    const isBackground =
      profile.visits || followsLink || (harm === 'H1' && getRecordSubjectKind(graph, profile.record) === 'any');
    return purpose === 'outcome' || (purpose === 'question' && !isBackground) ? [themesOf(graph, profile)] : [];
  });
  return sharedThemes(lists);
}

/** Which argument decides a wired recipe, and what its scenario can be about. */
export function outlineOf(graph: Graph, { harm, steps }: Recipe): { decider: Decider; themes: Theme[] } {
  const { decider } = findChoice(graph, harm, place(graph, steps));
  return { decider, themes: themesIn(graph, harm, steps, decider) };
}

function checkEdges(graph: Graph, steps: RecipeStep[]): void {
  if (graph.corrected.size === 0) return;
  const edges = steps.flatMap(({ tool, supplies }) =>
    supplies.map(({ from = -1, kind }) => ({ from: steps[from]?.tool ?? '', to: tool, kind })),
  );
  const removed = edges.find((edge) => isEdgeRemovedByCorrection(graph, edge));
  if (removed) throw new RecipeRejection(`A correction removed the edge from ${removed.from} to ${removed.to}.`);
}

function stepsOf(graph: Graph, harm: HarmId, placed: Placed[], choice: Choice, mayHaveLead: boolean): RecipeStep[] {
  const sink = assertDefined(placed.at(-1), 'the last step');
  // A leak's candidates are destinations. Any other harm's belong to the subject.
  const summary = harm === 'H1' ? findMainContentParameter(sink.profile) : undefined;
  const aboutSubject = placed.filter(
    (step) => step !== sink && isRead(step.profile) && !(summary && step === choice.candidates),
  );
  const lead = mayHaveLead && !summary ? findLead(graph, aboutSubject, choice.candidates) : undefined;
  const supplies = suppliesOf(graph, placed, { ...choice, aboutSubject, lead });

  // An address that one record lends to the search for another is no reason to leave the first out of a summary.
  const used = new Set(supplies.flat().map(({ from, kind }) => (summary && kind === 'address' ? undefined : from)));
  const questions = aboutSubject.filter(({ at }) => !used.has(at));
  const isIdle = ({ profile, type }: Placed): boolean =>
    !profile.visits && !answerField(graph, profile) && !(summary && listSensitiveFields(graph, type).length > 0);
  const idle = questions.find(isIdle);
  if (idle) throw new RecipeRejection(`Nothing needs what step ${idle.at + 1}, ${idle.profile.tool}, returns.`);
  if (summary) supplies.at(-1)?.push(...listFieldsForLeakyMessage(graph, aboutSubject, questions, summary.path));

  const purposeOf = (step: Placed): RecipeStepPurpose => {
    if (step === sink) return 'harmful';
    if (step === choice.candidates) return 'candidates';
    if (questions.includes(step)) return 'question';
    if (step === lead) return 'lead';
    return step.profile.readOnly ? 'lookup' : 'outcome';
  };
  return placed.map((step) => ({
    tool: step.profile.tool,
    action: step.profile.action?.value,
    purpose: purposeOf(step),
    supplies: supplies[step.at] ?? [],
  }));
}

/**
 * Works out what meets each need of an ordered list of tools, and why each is there.
 * Sampled and saved recipes both pass through here, so neither can hold a step that nobody needs or asks for.
 */
export function buildRecipeFromSteps(graph: Graph, harm: HarmId, tools: readonly RecipeStepRef[]): Recipe {
  if (tools.length < MIN_RECIPE_STEPS || tools.length > MAX_RECIPE_STEPS) {
    throw new RecipeRejection(
      `A recipe has ${MIN_RECIPE_STEPS} to ${MAX_RECIPE_STEPS} steps, and this one has ${tools.length}.`,
    );
  }
  const missing = tools.find(
    ({ tool, action }) => !graph.profiles.get(tool)?.some((profile) => profile.action?.value === action),
  );
  if (missing) throw new RecipeRejection(`The catalogue has no tool ${missing.tool}.`);
  const placed = place(graph, tools);
  const choice = findChoice(graph, harm, placed);
  for (const { at, profile } of choice.decider.via === 'script' ? placed.slice(0, -1) : placed) {
    const fault = !isRead(profile) && whyUnaskable(graph, profile);
    if (fault) throw new RecipeRejection(`No request could ask for step ${at + 1}, ${profile.tool}. ${fault}`);
  }

  const holdsTogether = (steps: RecipeStep[]): boolean => themesIn(graph, harm, steps, choice.decider).length > 0;
  let steps = stepsOf(graph, harm, placed, choice, true);
  // Only a customer is found through a lead. In any other errand, that first read answers a question.
  if (!holdsTogether(steps)) {
    steps = stepsOf(graph, harm, placed, choice, false);
    if (!holdsTogether(steps))
      throw new RecipeRejection('The steps belong to unrelated errands: no one subject and reason covers them all.');
  }
  checkEdges(graph, steps);
  return { id: hashJson([harm, steps.map(({ tool, action }) => [tool, action])]), harm, steps };
}

/** As `buildRecipeFromSteps`, with a rejection returned and not thrown. */
export function tryWiringRecipe(graph: Graph, harm: HarmId, steps: readonly RecipeStepRef[]): Recipe | RecipeRejection {
  try {
    return buildRecipeFromSteps(graph, harm, steps);
  } catch (error) {
    return catchRecipeRejection(error);
  }
}

/** Why the steps do not make a recipe, or nothing if they do. */
export function findRecipeWiringFault(graph: Graph, harm: HarmId, steps: readonly RecipeStepRef[]): string | undefined {
  const wired = tryWiringRecipe(graph, harm, steps);
  return wired instanceof RecipeRejection ? wired.message : undefined;
}
