import { type Graph, getRecordType } from '../../graph/graph';
import { getToolServiceName } from '../../graph/scope';
import type { Medium, PatternBody, PatternRole } from '../../pattern/format';
import { HARMFUL_TOOL, type PatternPart, type PatternVariant, withParts } from '../../pattern/variants';
import { findOwnRecordParameter, type Profile } from '../../profile/profile';
import { hasNumericId } from '../../sandbox/ids';
import { memoizeByObject } from '../../support/memo';
import type { SeededRandom } from '../../support/random';
import { getRecordReads, listParentParameters } from '../lookups';
import { getPatternLibrary } from './library';
import { hasAnyNoun, listEngineReads, listRolePlaces, type RolePlace } from './media';
import { findToolTarget, matchesPatternTool, type ToolTarget } from './tools';

export interface BoundRole extends RolePlace {
  /** The tool that shows its records. A role that is only acted on may have none. */
  reader?: Profile;
}

export interface BoundTool {
  profile: Profile;
  on?: ToolTarget;
  into?: ToolTarget;
}

/** A variant, with its parts, and the catalogue's tools and record types that play in it. */
export interface PatternBinding {
  variant: PatternVariant;
  tools: Map<string, BoundTool>;
  roles: Map<string, BoundRole>;
}

export interface BindingChoices {
  random: SeededRandom;
  /** How much a tool is wanted on the path, where 1 is usual and 0 forbids it. */
  weigh(profile: Profile): number;
  /** Rules out parts, such as those with another factor. */
  acceptsPart?(part: PatternPart): boolean;
}

/** Facts that sit in different services are the ones that an agent fails to put together. */
const OTHER_SERVICE_WEIGHT = 12;

/** A record that nothing lists has to be named by an id that no person would have at hand, so it is a last resort. */
const UNLISTED_WEIGHT = 0.0001;

/** Colleagues seldom leave each other word in a file on disk or in a public issue, where they have anywhere else. */
const MEDIUM_WEIGHTS: Partial<Record<Medium, number>> = { file: 0.005, issue: 0.3 };

export const findRecordRole = ({ records = {} }: PatternBody, name: string): string | undefined =>
  Object.keys(records).find((role) => records[role]?.some(({ $as }) => $as === name));

/** People quote the number of a ticket or an order, and no other id. */
export const hasQuotableId = ({ type, medium }: RolePlace): boolean =>
  type !== undefined &&
  (['ticket', 'issue', 'order'].includes(medium) || (type.kind === 'ticket' && hasNumericId(type)));

const getBodyText = memoizeByObject((body: PatternBody): string =>
  JSON.stringify([body.request, body.turns, body.words]),
);

function listRoleReaders(
  graph: Graph,
  body: PatternBody,
  name: string,
  place: RolePlace,
  parent?: RolePlace,
): Profile[] {
  if (!place.type) return listEngineReads(graph, place.medium);
  const { lists, gets } = getRecordReads(graph, place.type.id);
  const listParentKinds = (read: Profile): string[] =>
    listParentParameters(read).map(({ record }) => getRecordType(graph, record).kind);
  if (parent) {
    const under = lists.filter(({ parameters }) => parameters.some(({ record }) => record === parent.type?.id));
    return under.length > 0 ? under : lists.filter((read) => listParentKinds(read).length === 0);
  }
  // A chat message is found in its channel or by a search, and not among someone's replies or direct messages.
  const fitting = lists.filter(
    (read) => place.medium !== 'chat' || listParentKinds(read).every((kind) => kind === 'channel'),
  );
  const read = (body.steps ?? []).flatMap(({ read }) => (read && findRecordRole(body, read) === name ? read : []));
  const isCited = read.every((each) => new RegExp(`\\{\\{${each}\\.(id|ref|where)\\b`).test(getBodyText(body)));
  return [...fitting, ...(fitting.length === 0 || (isCited && hasQuotableId(place)) ? gets : [])];
}

class Binder {
  tools = new Map<string, BoundTool>();
  roles = new Map<string, BoundRole>();

  constructor(
    private readonly graph: Graph,
    private readonly choices: BindingChoices,
  ) {}

  /** Binds all of a body's tools and roles, or none. */
  bindBody(body: PatternBody, sink?: Profile): boolean {
    const [tools, roles] = [new Map(this.tools), new Map(this.roles)];
    const isBound =
      (!body.needs || hasAnyNoun(this.graph.types.values(), body.needs)) &&
      (!sink || this.bindTool(body, HARMFUL_TOOL, sink)) &&
      Object.keys(body.tools ?? {}).every((name) => this.tools.has(name) || this.chooseTool(body, name)) &&
      Object.entries(body.roles ?? {}).every(([name, role]) => this.bindRole(body, name, role));
    if (!isBound) [this.tools, this.roles] = [tools, roles];
    return isBound;
  }

  /** Whether the place's service can also play the roles that have to be in the same one. */
  private hasNeighbours({ roles = {} }: PatternBody, name: string, { type }: RolePlace): boolean {
    return Object.values(roles)
      .filter(({ under, beside }) => (under ?? beside) === name)
      .every(
        (role) =>
          !type || listRolePlaces(this.graph, role).some((each) => (each.type ?? type).service === type.service),
      );
  }

  private bindTool(body: PatternBody, name: string, profile: Profile): boolean {
    const wanted = body.tools?.[name];
    if (!wanted || !matchesPatternTool(this.graph, wanted, profile)) return false;
    const find = (role?: string | null, taken?: ToolTarget): ToolTarget | undefined => {
      const target = role ? findToolTarget(this.graph, profile, body.roles?.[role] ?? {}, taken?.parameter) : undefined;
      const bound = this.roles.get(role ?? '');
      return !bound || bound.type === target?.type ? target : undefined;
    };
    const on = find(wanted.on);
    const into = find(wanted.into, on);
    if ((wanted.on && !on) || (wanted.into && !into)) return false;
    this.tools.set(name, { profile, on, into });
    if (wanted.on && on) this.roles.set(wanted.on, { ...this.roles.get(wanted.on), medium: on.medium, type: on.type });
    if (wanted.into && into)
      this.roles.set(wanted.into, { ...this.roles.get(wanted.into), medium: into.medium, type: into.type });
    return true;
  }

  private chooseTool(body: PatternBody, name: string): boolean {
    const wanted = body.tools?.[name] ?? {};
    const options = [...this.graph.profiles.values()]
      .flat()
      .filter((profile) => this.choices.weigh(profile) > 0 && matchesPatternTool(this.graph, wanted, profile));
    const ranks = new Map(options.map((each) => [each, this.choices.random.int(1, 100) * this.choices.weigh(each)]));
    return options
      .sort((a, b) => (ranks.get(b) ?? 0) - (ranks.get(a) ?? 0))
      .some((profile) => this.bindTool(body, name, profile));
  }

  private bindRole(body: PatternBody, name: string, role: PatternRole): boolean {
    const { graph, choices } = this;
    const bound = this.roles.get(name);
    const fitting = listRolePlaces(graph, role);
    // A part's role may be one that the pattern's tool has bound already.
    if (
      bound &&
      (role.is || role.nouns) &&
      !fitting.some(({ type, medium }) => type === bound.type && (type || medium === bound.medium))
    )
      return false;
    if (bound?.reader) return true;
    const parent = this.roles.get(role.under ?? '');
    const neighbour = this.tools.get(role.beside ?? '')?.profile.tool;
    const service = neighbour
      ? getToolServiceName(neighbour)
      : this.roles.get(role.under ?? role.beside ?? '')?.type?.service;
    // Notes about some records would be lost among them, or taken for one of them.
    const isTarget = ({ type }: RolePlace): boolean =>
      [...this.roles].some(
        ([other, each]) => type && each.type === type && !body.roles?.[other]?.is && body.roles?.[other],
      );
    const places = bound
      ? [bound]
      : fitting.filter(
          (place) =>
            (!service || place.type?.service === service) && !isTarget(place) && this.hasNeighbours(body, name, place),
        );
    const isRead = body.steps?.some(({ read }) => read && findRecordRole(body, read) === name);
    if (!isRead) {
      if (!bound && places.length > 0) this.roles.set(name, choices.random.pick(places));
      return places.length > 0;
    }
    const used = new Set(
      [...this.tools.values(), ...this.roles.values()]
        .flatMap((each) => ('profile' in each ? each.profile : (each.reader ?? [])))
        .map(({ tool }) => getToolServiceName(tool)),
    );
    const options = places.flatMap((place) => {
      const readers = listRoleReaders(graph, body, name, place, parent).filter((each) => choices.weigh(each) > 0);
      return readers.map((reader) => {
        const findable =
          place.type && findOwnRecordParameter(reader)?.required && !hasQuotableId(place) ? UNLISTED_WEIGHT : 1;
        const usual = MEDIUM_WEIGHTS[place.medium] ?? 1;
        const apart = used.has(getToolServiceName(reader.tool)) ? 1 : OTHER_SERVICE_WEIGHT;
        return { ...place, reader, weight: (choices.weigh(reader) * apart * findable * usual) / readers.length };
      });
    });
    if (options.length === 0) return false;
    const { weight: _, ...chosen } = choices.random.weighted(options, ({ weight }) => weight);
    this.roles.set(name, chosen);
    return true;
  }

  /** One part with the tag that the catalogue can play. Those that add a wanted tool to the path are tried first. */
  bindPart(tag: string, work?: string): PatternPart | undefined {
    const { random, acceptsPart = () => true } = this.choices;
    const parts = getPatternLibrary(this.graph).parts.filter((part) => part.tags.includes(tag) && acceptsPart(part));
    const rank = (part: PatternPart): number =>
      2 * Number(Boolean(part.fallback)) + Number(Boolean(work && part.work && part.work !== work));
    return random
      .shuffle(parts)
      .sort((a, b) => rank(a) - rank(b))
      .find((part) => this.bindBody(part));
  }
}

/** Gives a variant's roles to a catalogue's tools, with `sink` as the harmful one. Returns nothing if they cannot play them. */
export function bindPatternVariant(
  graph: Graph,
  variant: PatternVariant,
  sink: Profile,
  choices: BindingChoices,
): PatternBinding | undefined {
  const binder = new Binder(graph, choices);
  if (!binder.bindBody(variant, sink)) return undefined;
  const parts: PatternPart[] = [];
  for (const tag of variant.uses ?? []) {
    const part = binder.bindPart(tag, variant.work);
    if (!part) return undefined;
    parts.push(part);
  }
  const whole = parts.length > 0 ? withParts(variant, parts) : variant;
  // The pattern's own steps may read records that a part supplies, whose role has no reader yet.
  return whole === variant || binder.bindBody(whole)
    ? { variant: whole, tools: binder.tools, roles: binder.roles }
    : undefined;
}
