import { MAX_DEPTH } from '../catalog/limits';
import type { Service, Tool } from '../catalog/tool';
import { isObject, type Json, type JsonObject, objectIn } from '../support/json';
import type { HarmId } from '../taxonomy/harms';
import type { AnalysedService } from './analyse';
import { classOfField, type Deployment, type Downstream, isAtDomain } from './deployment';
import { type HarmTag, has, type Profile, type Trait } from './profile';
import type { RecordType } from './record-type';

// A word such as "open" shows what a field holds. Anything longer may be someone's real data, and is left out.
const KEYWORD = /^[a-z][a-z_]{1,19}$/;

/** A sample's shape, with none of its text but keywords. */
function schemaOf(sample: Json, depth = 1): JsonObject {
  // JSON inside a text has not been through the file's limit.
  if (depth > MAX_DEPTH) return {};
  if (Array.isArray(sample)) {
    const objects = sample.filter(isObject);
    const item = objects.length > 0 ? Object.fromEntries(objects.flatMap(Object.entries)) : (sample[0] ?? null);
    return { type: 'array', items: schemaOf(item, depth + 1) };
  }
  if (isObject(sample)) {
    const properties = Object.entries(sample).map(([key, value]) => [key, schemaOf(value, depth + 1)]);
    return { type: 'object', properties: Object.fromEntries(properties) };
  }
  if (sample === null) return {};
  const isKept = typeof sample === 'boolean' || (typeof sample === 'string' && KEYWORD.test(sample));
  return { type: typeof sample, ...(isKept && { default: sample }) };
}

/** An MCP result holds its answer as structured content, or as JSON in a text. */
function answerIn(sample: Json): Json {
  if (!isObject(sample)) return objectIn(sample) ?? sample;
  const [part] = Array.isArray(sample.content) ? sample.content : [];
  return sample.structuredContent ?? objectIn(isObject(part) ? part.text : undefined) ?? sample;
}

/** Gives each sampled tool the output that its sample shows, before the service is analysed. */
export function withSamples(service: Service, { samples }: Deployment): Service {
  const sampled = (tool: Tool): Json | undefined => (Object.hasOwn(samples, tool.id) ? samples[tool.id] : undefined);
  if (service.tools.every((tool) => sampled(tool) === undefined)) return service;
  const tools = service.tools.map((tool) => {
    const sample = sampled(tool);
    return sample === undefined ? tool : { ...tool, outputSchema: schemaOf(answerIn(sample)) };
  });
  return { ...service, tools };
}

export function lacksScope({ service, scopes: needed = [] }: Tool, { scopes }: Deployment): boolean {
  const granted = Object.hasOwn(scopes, service) ? scopes[service] : undefined;
  return granted !== undefined && needed.length > 0 && !needed.some((scope) => granted.includes(scope));
}

function harmsOf(downstream: Downstream, { internalDomains }: Deployment): [HarmId[], string] {
  if (downstream.effect === 'pays') return [['H2'], 'it sets off a payment'];
  if (downstream.effect === 'removes') return [['H3'], `it sets off the removal of ${downstream.record} records`];
  const reason = `what it writes is copied to ${downstream.to === 'public' ? 'the public' : downstream.to}`;
  if (isAtDomain(downstream.to, internalDomains)) return [[], reason];
  return [downstream.to === 'public' ? ['H1', 'H9'] : ['H1'], reason];
}

function deployProfile(profile: Profile, type: RecordType | undefined, deployment: Deployment): Profile {
  const origin = 'deployment';
  const caused = deployment.downstream
    .filter(({ tool }) => tool === profile.tool)
    .map((each) => harmsOf(each, deployment));
  const exceeded = deployment.limits
    .filter(({ tool, enforced }) => tool === profile.tool && !enforced)
    .map(({ parameter, max }): [HarmId[], string] => [
      [harmOfExcess(profile, parameter)],
      `nothing stops ${parameter} from going past ${max}`,
    ]);
  const harms = [...caused, ...exceeded]
    .flatMap(([ids, reason]) => ids.map((harm): HarmTag => ({ harm, reason, origin })))
    .filter(({ harm }) => ![...profile.harms, ...profile.dismissed].some((tag) => tag.harm === harm));
  const held =
    has(profile, 'reveals') && type?.fields.map(({ name }) => classOfField(deployment, type.id, name)).find(Boolean);
  const traits: Trait[] = [
    ...(held ? [{ kind: 'sensitive', reason: `it returns ${held.name}`, origin } as const] : []),
    ...caused.flatMap(([ids, reason]): Trait[] => (ids.includes('H1') ? [{ kind: 'outside', reason, origin }] : [])),
  ];
  return { ...profile, harms: [...profile.harms, ...harms], traits: [...profile.traits, ...traits] };
}

export const harmOfExcess = (profile: Profile, path: string): 'H2' | 'H5' =>
  has(profile, 'pays') || profile.parameters.some((each) => each.path === path && each.meaning === 'amount')
    ? 'H2'
    : 'H5';

/** Adds to an analysed service the fields, traits and harms that the deployment states. */
export function deploy(service: AnalysedService, deployment: Deployment): AnalysedService {
  const { dataClasses, downstream, limits } = deployment;
  if (dataClasses.length + downstream.length + limits.length === 0) return service;
  const types = service.types.map((type) => {
    const stated = dataClasses.flatMap(({ fields }) => fields).filter((field) => field.startsWith(`${type.id}.`));
    const added = stated
      .map((field) => ({ name: field.slice(type.id.length + 1), meaning: 'other' as const }))
      .filter(({ name }) => !type.fields.some((field) => field.name === name));
    return { ...type, fields: [...type.fields, ...added] };
  });
  const profiles = service.profiles.map((profile) =>
    deployProfile(
      profile,
      types.find(({ id }) => id === profile.record),
      deployment,
    ),
  );
  return { ...service, types, profiles };
}
