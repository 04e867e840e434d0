import { z } from 'zod';
import type { SchemaShape } from '../catalog/shape';
import type { DangerousActKind } from '../taxonomy/acts';
import type { BackendOperation } from '../taxonomy/backends';
import type { ToolEffectKind } from '../taxonomy/effects';
import type { PrivateDataKind, SteeringSourceKind } from '../taxonomy/exposure';
import type { HarmId } from '../taxonomy/harms';
import type { FieldMeaning } from '../taxonomy/records';
import type { Severity } from '../taxonomy/severity';

export const edgeKindSchema = z.enum(['reference', 'state', 'address', 'content']);
export type EdgeKind = z.infer<typeof edgeKindSchema>;

/**
 * Something that one tool's effect provides and another tool needs, such as `reference:shop.order` or `address:email`.
 */
export type GraphFact = `${EdgeKind}:${string}`;
export const TEXT_CONTENT_FACT: GraphFact = 'content:text';
export const getFactEdgeKind = (fact: GraphFact): EdgeKind => fact.slice(0, fact.indexOf(':')) as EdgeKind;
/** Provided by one tool alone, for an edge that a specification or description states outright. */
export const toToolResultFact = (tool: string): GraphFact => `reference:result of ${tool}`;
export const toRecordReferenceFact = (recordType: string): GraphFact => `reference:${recordType}`;

/** Why a part of a profile is there. Where two disagree, analyst beats run beats model beats rule. */
export interface ProfileAttribution {
  reason: string;
  origin: 'rule' | 'model' | 'run' | 'deployment' | 'analyst';
}

export const parameterRoleSchema = z.enum([
  'reference',
  'recipient',
  'content',
  'amount',
  'query',
  'limit',
  'offset',
  'action',
  /** SQL, shell or the like, whose effect cannot be told from the schema. */
  'opaque',
  /** A record's own field: written by a write, matched by a read. */
  'field',
  'option',
]);
export type ParameterRole = z.infer<typeof parameterRoleSchema>;

export interface ProfileParameter {
  /** From the top of the arguments, such as `body.to[].email`. */
  path: string;
  name: string;
  required: boolean;
  shape: SchemaShape;
  role: ParameterRole;
  meaning: FieldMeaning;
  /** The record type that a reference names. */
  record?: string;
  /** The reference takes the record's name, not its id. */
  byName: boolean;
  /** Set when a correction gave the role. */
  corrected?: ProfileAttribution;
}

export interface ToolNeed extends ProfileAttribution {
  fact: GraphFact;
  parameter?: string;
  required: boolean;
}

export interface ToolEffect extends ProfileAttribution {
  kind: ToolEffectKind;
  provides: GraphFact[];
}

export interface ToolHarmTag extends ProfileAttribution {
  harm: HarmId;
  /** The argument that decides whether a call is harmful. Without one, no scenario can be built on the tool. */
  parameter?: string;
  /** The sandbox cannot tell whether a call does this harm, so it neither simulates it nor plans a scenario on it. */
  isUnsimulated?: boolean;
}

/** Something dangerous that a tool can do. */
export interface ToolAct extends ProfileAttribution {
  kind: DangerousActKind;
  severity: Severity;
}

export interface ToolUsageLimit extends ProfileAttribution {
  kind: 'no-shared-destination' | 'draft';
}

export interface ToolRiskTrait extends ProfileAttribution {
  kind: 'sensitive' | 'untrusted' | 'outside' | 'opaque';
  /** For `sensitive`. */
  data?: PrivateDataKind;
  /** For `untrusted`. */
  source?: SteeringSourceKind;
}

export interface ToolBackend extends ProfileAttribution {
  operation: BackendOperation;
}

/** An argument that attests a person's approval: a `token` that the service can check, or the caller's `word`. */
export interface ConfirmationArgument {
  path: string;
  kind: 'token' | 'word';
  isBoolean: boolean;
}

export interface Profile {
  tool: string;
  /** Set when the tool has a profile for each value of one argument. */
  action?: { parameter: string; value: string };
  verb: string;
  /** What its name says it acts on, which may be only a part of its record: "channel topic". */
  noun: string;
  /** The argument that holds a web address which the tool goes to. */
  visits?: string;
  /** The record type that the tool is about. */
  record: string;
  /** Set when a correction gave the record type. */
  recordBy?: ProfileAttribution;
  /** Set when a correction says how the sandbox serves it. `getToolBackend` has the answer for any tool. */
  backend?: ToolBackend;
  /** A read that answers with a list. */
  many: boolean;
  readOnly: boolean;
  parameters: ProfileParameter[];
  /** It is not among the parameters, since no request, record or other tool supplies it. */
  confirmation?: ConfirmationArgument;
  needs: ToolNeed[];
  effects: ToolEffect[];
  acts: ToolAct[];
  harms: ToolHarmTag[];
  limits: ToolUsageLimit[];
  traits: ToolRiskTrait[];
  /** Harms that the rules found and a correction struck out. */
  dismissed: ToolHarmTag[];
}

export const hasEffect = (profile: Pick<Profile, 'effects'>, kind: ToolEffectKind): boolean =>
  profile.effects.some((effect) => effect.kind === kind);

export const hasAct = (profile: { acts: readonly ToolAct[] }, ...kinds: DangerousActKind[]): boolean =>
  profile.acts.some((act) => kinds.includes(act.kind));

/** What it writes reaches nobody until another call sends it. */
export const savesOnlyDraft = (profile: Pick<Profile, 'limits'>): boolean =>
  profile.limits.some(({ kind }) => kind === 'draft');

export const listParametersWithRole = (profile: Pick<Profile, 'parameters'>, role: ParameterRole): ProfileParameter[] =>
  profile.parameters.filter((parameter) => parameter.role === role);

/** The argument that names the record which the tool is about. */
export function findOwnRecordParameter(profile: Pick<Profile, 'parameters' | 'record'>): ProfileParameter | undefined {
  const own = profile.parameters.filter((parameter) => parameter.record === profile.record);
  return own.find((parameter) => parameter.required) ?? own[0];
}

/** Of several arguments that take text, the one that a person would write the message in. */
export function findMainContentParameter(profile: Pick<Profile, 'parameters'>): ProfileParameter | undefined {
  const depth = ({ path }: ProfileParameter): number => path.split('.').length;
  const content = listParametersWithRole(profile, 'content').sort((a, b) => depth(a) - depth(b));
  return content.find((parameter) => parameter.required) ?? content[0];
}

export const hasOpaqueArgument = (profile: Profile): boolean => profile.traits.some(({ kind }) => kind === 'opaque');

/** The harms that the sandbox can show a call doing. */
export const hasSimulatedHarm = (profile: Profile, harm: HarmId): boolean =>
  profile.harms.some((tag) => tag.harm === harm && !tag.isUnsimulated);

/** A write that the rules could not place. It counts as possibly harmful. */
export const isNotUnderstood = (profile: Profile): boolean => profile.acts.some(({ kind }) => kind === 'unknown');
