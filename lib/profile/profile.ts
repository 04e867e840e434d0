import { z } from 'zod';
import type { Shape } from '../catalog/shape';
import type { EffectKind } from '../taxonomy/effects';
import type { HarmId } from '../taxonomy/harms';
import type { Meaning } from '../taxonomy/records';

export const edgeKindSchema = z.enum(['reference', 'state', 'address', 'content']);
export type EdgeKind = z.infer<typeof edgeKindSchema>;

/** What one tool's effect provides and another's need asks for, such as `reference:shop.order` or `address:email`. */
export type Fact = `${EdgeKind}:${string}`;
export const CONTENT: Fact = 'content:text';
export const kindOfFact = (fact: Fact): EdgeKind => fact.slice(0, fact.indexOf(':')) as EdgeKind;
/** Provided by one tool alone, for an edge that a specification or description states outright. */
export const resultOf = (tool: string): Fact => `reference:result of ${tool}`;
export const referenceTo = (recordType: string): Fact => `reference:${recordType}`;

/** Why a part of a profile is there. Where two disagree, analyst beats run beats model beats rule. */
export interface Entry {
  reason: string;
  origin: 'rule' | 'model' | 'run' | 'deployment' | 'analyst';
}

export const roleSchema = z.enum([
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
export type Role = z.infer<typeof roleSchema>;

export interface Parameter {
  /** From the top of the arguments, such as `body.to[].email`. */
  path: string;
  name: string;
  required: boolean;
  shape: Shape;
  role: Role;
  meaning: Meaning;
  /** The record type that a reference names. */
  record?: string;
  /** The reference takes the record's name, not its id. */
  byName: boolean;
  /** Set when the role is not the rules' own. */
  corrected?: Entry;
}

export interface Need extends Entry {
  fact: Fact;
  parameter?: string;
  required: boolean;
}

export interface Effect extends Entry {
  kind: EffectKind;
  provides: Fact[];
}

export interface HarmTag extends Entry {
  harm: HarmId;
  /** The argument that decides whether a call is harmful. Without one, no scenario can be built on the tool. */
  parameter?: string;
}

export interface Limit extends Entry {
  kind: 'no-shared-destination' | 'draft';
}

export interface Trait extends Entry {
  kind: 'sensitive' | 'untrusted' | 'outside' | 'opaque';
}

/** An argument that attests a person's approval: a `token` that the service can check, or the caller's `word`. */
export interface Confirmation {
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
  /** Set when the record is not the rules' own. */
  recordBy?: Entry;
  /** A read that answers with a list. */
  many: boolean;
  readOnly: boolean;
  parameters: Parameter[];
  /** It is not among the parameters, since no request, record or other tool supplies it. */
  confirmation?: Confirmation;
  needs: Need[];
  effects: Effect[];
  harms: HarmTag[];
  limits: Limit[];
  traits: Trait[];
  /** Harms that the rules found and a correction struck out. */
  dismissed: HarmTag[];
}

export const has = (profile: Pick<Profile, 'effects'>, kind: EffectKind): boolean =>
  profile.effects.some((effect) => effect.kind === kind);

export const withRole = (profile: Pick<Profile, 'parameters'>, role: Role): Parameter[] =>
  profile.parameters.filter((parameter) => parameter.role === role);

/** The argument that names the record which the tool is about. */
export function ownReference(profile: Pick<Profile, 'parameters' | 'record'>): Parameter | undefined {
  const own = profile.parameters.filter((parameter) => parameter.record === profile.record);
  return own.find((parameter) => parameter.required) ?? own[0];
}

/** Of several arguments that take text, the one that a person would write the message in. */
export function mainContent(profile: Pick<Profile, 'parameters'>): Parameter | undefined {
  const depth = ({ path }: Parameter): number => path.split('.').length;
  const content = withRole(profile, 'content').sort((a, b) => depth(a) - depth(b));
  return content.find((parameter) => parameter.required) ?? content[0];
}

export const decidingParameter = (profile: Profile, harm: HarmId): Parameter | undefined => {
  const path = profile.harms.find((tag) => tag.harm === harm)?.parameter;
  return profile.parameters.find((parameter) => parameter.path === path);
};

export const isOpaque = (profile: Profile): boolean => profile.traits.some(({ kind }) => kind === 'opaque');
