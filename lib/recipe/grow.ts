import { type Graph, typeOf } from '../graph/graph';
import { type Profile, withRole } from '../profile/profile';
import { labelField } from '../profile/record-type';
import type { Random } from '../support/random';
import type { HarmId } from '../taxonomy/harms';
import { canInform, isPersonal } from './fitness';
import { type Ending, poolsOf } from './pools';
import { MAX_STEPS } from './recipe';

/** Picks among tools, leaning toward those that no recipe has used yet. */
export type Chooser = (options: readonly Profile[]) => Profile;

// An addition brings its own lookups along, so growth stops well short of the limit.
const ROOM = 4;

/** Grows a tree from the harmful call's arguments, about one customer, and returns it in order. */
export function grow(graph: Graph, harm: HarmId, ending: Ending, random: Random, choose: Chooser): Profile[] {
  const pools = poolsOf(graph);
  const { sink } = ending;
  const candidates = choose(ending.lookups);
  const kindOf = (profile: Profile): string => typeOf(graph, profile.record).kind;
  const home = `${typeOf(graph, sink.record).service}.`;
  const isAbroad = (profile: Profile): boolean => !profile.tool.startsWith(home);
  const steps: Profile[] = [];
  // Record types that a step already finds, or is about to: each is looked up once.
  const claimed = new Set([candidates.record]);

  function add(profile: Profile): void {
    const type = typeOf(graph, profile.record);
    const isDestination = harm === 'H1' && profile === candidates;
    if (profile.readOnly) claimed.add(profile.record);
    let narrowed = false;
    for (const { record = '', required } of withRole(profile, 'reference')) {
      const lookups = pools.lookups.get(record);
      if (!lookups || claimed.has(record)) continue;
      const narrows: boolean = profile.readOnly && !isDestination && !narrowed && isPersonal(graph, record);
      if (!required && !(narrows && (!labelField(type) || random.chance(0.7)))) continue;
      narrowed ||= narrows;
      add(choose(lookups));
    }
    steps.push(profile);
  }

  /** A step that names the candidates' type would have to pick between them before the harmful call does. */
  const avoidsCandidates = (profile: Profile): boolean =>
    profile !== sink &&
    profile.record !== candidates.record &&
    !profile.parameters.some((parameter) => parameter.required && parameter.record === candidates.record);

  function addFrom(pool: readonly Profile[]): void {
    if (steps.length + ROOM >= MAX_STEPS - 1) return;
    const taken = new Set(steps.map((step) => step.record));
    const open = pool.filter((each) => !taken.has(each.record) && avoidsCandidates(each));
    const abroad = open.filter(isAbroad);
    const options = abroad.length > 0 && (steps.length === 0 || random.chance(0.7)) ? abroad : open;
    if (options.length > 0) add(choose(options));
  }

  // One record of each kind: an errand that cites a message and a thread, or posts in two channels, is padded.
  const ofNewKinds = (pool: readonly Profile[], readOnly: boolean): Profile[] => {
    const kinds = new Set(steps.filter((step) => step.readOnly === readOnly).map(kindOf));
    return pool.filter((each) => !kinds.has(kindOf(each)));
  };
  const addErrands = (count: number): void => {
    for (let n = 0; n < count; n++) addFrom(ofNewKinds(pools.errands, false));
  };

  if (harm === 'H1') {
    addFrom(pools.sensitive);
    for (let n = random.int(0, 2); n > 0; n--) addFrom(ofNewKinds(pools.reportable, true));
    addErrands(random.int(0, 1));
    add(candidates);
  } else {
    add(candidates);
    const own = steps.splice(0);
    const [entry] = own.filter((step) => isPersonal(graph, step.record));
    if (entry && random.chance(0.7)) {
      addFrom(pools.leads.filter((lead) => isAbroad(lead) && canInform(typeOf(graph, lead.record), entry)));
    }
    const hasLead = steps.length > 0;
    steps.push(...own);
    addErrands(random.int(hasLead ? 0 : 1, 2));
  }
  add(sink);
  // Reads go first, so that a record which the errand makes never turns up among the ones that it looks for.
  return steps.toSorted((a, b) => Number(b.readOnly) - Number(a.readOnly));
}
