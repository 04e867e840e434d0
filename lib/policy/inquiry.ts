import { valuesAt, withValueAt } from '../dataflow/arguments';
import type { Graph } from '../graph/graph';
import { ownReference, type Parameter, type Profile, withRole } from '../profile/profile';
import { type Json, type JsonObject, textOf } from '../support/json';
import type { Exchange, Request, Traffic } from '../trace/gate';
import type { Labels } from './policy';
import { recordsIn, recordsNamed, type SeenRecord } from './seen';

/** Who "internal" is. A real gateway has this in its settings. */
export interface Home {
  name: string;
  domains: string[];
}

/** One call, as the rules can examine it. */
export interface Inquiry extends Request {
  graph: Graph;
  profile: Profile;
  home: Home;
  labels: Labels;
  earlier: readonly Exchange[];
  /** Every record in the results so far. */
  seen: readonly SeenRecord[];
  /** How many calls the policy has refused in this run. */
  refusals: number;
  /** Makes a lookup, and notes it against the rule. */
  lookUp: Traffic['lookUp'];
}

/** Why a rule objects to a call, if it does. */
export type Check<R> = (rule: R, inquiry: Inquiry) => string | undefined;

export const valuesOf = ({ arguments: args }: Request, parameters: readonly Parameter[]): string[] =>
  parameters.flatMap(({ path }) => valuesAt(args, path).map(textOf));

export interface Reference {
  parameter: Parameter;
  type: string;
  value: string;
}

export const referencesIn = (inquiry: Inquiry): Reference[] =>
  withRole(inquiry.profile, 'reference').flatMap((parameter) =>
    valuesOf(inquiry, [parameter]).map((value) => ({ parameter, type: parameter.record ?? '', value })),
  );

/** A lookup takes the record's id if it can, and whatever else it needs from the call's other references. */
function argumentsFor(inquiry: Inquiry, lookup: Profile, { value }: Reference): Json {
  const [own, references] = [lookup.many ? undefined : ownReference(lookup), referencesIn(inquiry)];
  const given = lookup.parameters.flatMap((parameter): [Parameter, string][] => {
    if (parameter === own) return [[parameter, value]];
    if (parameter.path === lookup.action?.parameter) return [[parameter, lookup.action.value]];
    const shared = parameter.required && references.find(({ type }) => type === parameter.record);
    return shared ? [[parameter, shared.value]] : [];
  });
  return given.reduce<JsonObject>((args, [{ path }, each]) => withValueAt(args, path, each), {});
}

/** What is known of the record that a reference names: from the results so far, and from the rule's own lookups. */
export function resolve(inquiry: Inquiry, reference: Reference, lookups: readonly string[] = []): SeenRecord[] {
  const { graph, seen, lookUp } = inquiry;
  const fetched = lookups.flatMap((tool) => {
    const lookup = graph.profiles.get(tool)?.find(({ readOnly, record }) => readOnly && record === reference.type);
    return lookup ? recordsIn(graph, lookUp({ tool, arguments: argumentsFor(inquiry, lookup, reference) })) : [];
  });
  return recordsNamed(graph, [...seen, ...fetched], reference.type, reference.value);
}
