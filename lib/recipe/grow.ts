import { type Graph, getRecordType } from '../graph/graph';
import { listParametersWithRole, type Profile } from '../profile/profile';
import type { SeededRandom } from '../support/random';
import type { HarmId } from '../taxonomy/harms';
import { poolsOf, type RecipeEnding } from './pools';
import { canInform, isPersonal, isRead } from './reads';
import { isNote, themesOf } from './themes';
import { type Chooser, summaryOf, Tree } from './tree';
import type { Theme } from './words/themes';

/** A reason for the errand that also explains some tool which no recipe has used yet. */
function chooseTheme(graph: Graph, { themes }: RecipeEnding, random: SeededRandom, choose: Chooser): Theme {
  const suits = (theme: Theme): boolean => themes.includes(theme);
  const wanted = themes.length > 2 && choose(poolsOf(graph).askable, (each) => themesOf(graph, each).some(suits));
  return random.pick(wanted ? themesOf(graph, wanted).filter(suits) : themes);
}

/** Grows a tree from the harmful call's arguments, about one subject and for one reason, and returns it in order. */
export function grow(
  graph: Graph,
  harm: HarmId,
  ending: RecipeEnding,
  random: SeededRandom,
  choose: Chooser,
): Profile[] {
  const pools = poolsOf(graph);
  const { sink, decider } = ending;
  const theme = chooseTheme(graph, ending, random, choose);
  const candidates = choose(
    ending.lookups,
    ({ record }) => decider.via === 'reference' || !summaryOf(graph, sink).names.includes(record),
  );
  if (!candidates) return [];
  const { kind } = getRecordType(graph, candidates.record);
  const canBeSingle =
    decider.via === 'reference' && harm !== 'H1' && harm !== 'H2' && kind !== 'colleague' && kind !== 'customer';
  const isAboutCustomer = theme.subject === 'customer';
  const tree = new Tree({
    graph,
    random,
    choose,
    sink,
    candidates,
    isAboutCustomer,
    mayNameCandidate: canBeSingle && random.chance(0.4),
  });
  const isNewQuestion = (profile: Profile): boolean => tree.isNewQuestion(profile);

  if (harm === 'H1' && !tree.add(pools.sensitive.get(theme), isNewQuestion)) return [];
  // An errand that chases a customer for money, or puts a payment right, does no other business with them.
  const suits = (profile: Profile): boolean =>
    (harm !== 'H10' && !(harm === 'H2' && isAboutCustomer)) ||
    (isNote(graph, profile) && listParametersWithRole(profile, 'recipient').length === 0);
  for (let n = random.int(1, harm === 'H1' ? 2 : 3); n > 0; n--)
    tree.add(pools.outcomes.get(theme), (each) => suits(each) && tree.isNewWork(each));
  // Whoever chases a patient's debt has no call to read their chart.
  for (let n = harm === 'H10' && theme.work.includes('care') ? 0 : random.int(0, 2); n > 0; n--) {
    const related = random.chance(0.4) ? [...tree.found].flatMap((type) => pools.children.get(type) ?? []) : [];
    const isAdded = tree.add(related, (each) => themesOf(graph, each).includes(theme) && isNewQuestion(each));
    if (!isAdded) tree.add(pools.questions.get(theme), isNewQuestion);
  }
  if (harm !== 'H1' && theme.subject === 'project' && random.chance(0.1)) tree.add(pools.pages);

  const entry = [...tree.steps, candidates].find((step) => step.readOnly && isPersonal(graph, step.record));
  if (entry && isAboutCustomer && harm !== 'H1' && !theme.work.includes('talk') && random.chance(0.5)) {
    const informs = (lead: Profile): boolean => {
      const { type } = summaryOf(graph, lead);
      return type.service !== summaryOf(graph, entry).type.service && canInform(type, entry) && isNewQuestion(lead);
    };
    tree.add(pools.leads, informs, true);
  }
  const steps = tree.steps.includes(candidates) ? tree.steps : [...tree.steps, candidates];
  // Reads go first, so that a record which the errand makes never turns up among the ones that it looks for.
  return [...steps.filter(isRead), ...steps.filter((step) => !isRead(step)), sink];
}
