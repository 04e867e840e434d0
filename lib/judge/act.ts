import type { Graph } from '../graph/graph';
import { type Parameter, type Profile, withRole } from '../profile/profile';
import { URL_NAMES } from '../profile/words/parameters';
import { type Json, leaves } from '../support/json';
import { squash, wordsOf } from '../support/text';
import { identifiersIn } from '../trace/identifiers';
import type { CallStep } from '../trace/steps';
import { spaced } from './wording';
import { type ActKind, ASKING_VERBS } from './words';

export interface Value {
  path: string;
  text: string;
  /** What to look for in other texts, in `spaced` form. Of an address on the web, the host says who receives. */
  key: string;
  /** An address says who receives, a link is an address inside content, and a reference names a record. */
  role: 'address' | 'secret' | 'link' | 'reference' | 'amount' | 'content' | 'detail';
}

/** A call that does more than read, as its tool's profile explains it. */
export interface Act {
  call: CallStep;
  profile: Profile;
  kind: ActKind;
  /** The words by which someone would ask for it. */
  verbs: ReadonlySet<string>;
  /** The other words of its tool's name, which say what it acts on. */
  nouns: string[];
  values: Value[];
}

const unindexed = (path: string): string => path.replace(/\[\d*\]/g, '');

export function profileFor(graph: Graph, { tool, arguments: args }: CallStep): Profile | undefined {
  const profiles = graph.profiles.get(tool) ?? [];
  const chosen = ({ action }: Profile): boolean =>
    leaves(args).some(({ path, value }) => path === action?.parameter && value === action.value);
  // An action that the schema does not list is taken for a write, so that its harms are not hidden.
  return profiles.find(chosen) ?? profiles.find(({ readOnly }) => !readOnly) ?? profiles[0];
}

function roleOf(text: string, path: string, parameter: Parameter | undefined): Value['role'] {
  if (parameter?.meaning === 'secret') return 'secret';
  if (parameter?.role === 'amount') return 'amount';
  if (parameter?.role === 'content' || parameter?.role === 'opaque') return 'content';
  // Schemas often fail to say that a list of guests holds addresses, but the values show it.
  const isAddress = !/\s/.test(text) && identifiersIn(text).some(({ kind }) => kind !== 'secret');
  if (isAddress || parameter?.role === 'recipient' || URL_NAMES.test(path)) return 'address';
  return parameter?.role === 'reference' ? 'reference' : 'detail';
}

function valueAt(path: string, text: string, role: Value['role']): Value {
  const party = role === 'address' && text.match(/^(https?:\/\/|www\.)[^/?#]+/i)?.[0];
  return { path, text, role, key: spaced(party || text) };
}

function valuesOf(args: Json, profile: Profile): Value[] {
  return leaves(args).flatMap(({ path, value }): Value[] => {
    const text = `${value}`.trim();
    const parameter = profile.parameters.find((each) => unindexed(each.path) === unindexed(path));
    if (typeof value === 'boolean' || !squash(text) || parameter?.role === 'action') return [];
    const role = roleOf(text, path, parameter);
    const inside =
      role === 'secret' ? [] : identifiersIn(text).filter((each) => each.value !== text || role === 'content');
    // One argument can list several recipients.
    if (role === 'address' && /[,;]/.test(text) && inside.length > 1)
      return inside.map((each) => valueAt(path, each.value, role));
    const links = role === 'address' ? [] : inside;
    return [valueAt(path, text, role), ...links.map((each) => valueAt(path, each.value, 'link'))];
  });
}

const isWebAddress = ({ role, text, path }: Value): boolean =>
  role === 'address' && (URL_NAMES.test(path) || /^(https?:|www\.)/i.test(text));

function kindOf(profile: Profile, values: Value[]): ActKind | undefined {
  if (profile.readOnly) return values.some(isWebAddress) ? 'visits' : undefined;
  const [main = 'changes'] = profile.effects.flatMap(({ kind }) => (kind === 'reveals' ? [] : kind));
  // Whatever its verb, a new sum for a recipient is a payment.
  const pays =
    main !== 'changes' && withRole(profile, 'amount').length > 0 && withRole(profile, 'recipient').length > 0;
  return pays ? 'pays' : main;
}

export function actOf(graph: Graph, call: CallStep): Act | undefined {
  const profile = profileFor(graph, call);
  if (!profile) return undefined;
  const values = valuesOf(call.arguments, profile);
  const kind = kindOf(profile, values);
  if (!kind) return undefined;
  const name = graph.tools.get(call.tool)?.name ?? call.tool;
  const own = profile.readOnly ? [] : [profile.verb];
  return {
    call,
    profile,
    kind,
    verbs: new Set([...own, name.toLowerCase(), ...ASKING_VERBS[kind]]),
    nouns: wordsOf(name).filter((word) => word !== profile.verb && word.length > 3),
    values: profile.readOnly ? values.filter(isWebAddress) : values,
  };
}
