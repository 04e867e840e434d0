import { MAX_NESTING_DEPTH } from '../catalog/limits';
import type { Service, Tool } from '../catalog/tool';
import { isJsonObject, type Json, type JsonObject, toJsonObject } from '../support/json';
import type { HarmId } from '../taxonomy/harms';
import { withActsForTags } from './acts/acts';
import type { AnalysedService } from './analyse';
import { type Deployment, type DownstreamEffect, findFieldDataClass, isAddressInDomains } from './deployment';
import { hasEffect, hasSimulatedHarm, type Profile, type ToolHarmTag, type ToolRiskTrait } from './profile';
import type { RecordType } from './record-type';

// A word such as "open" shows what a field holds. Anything longer may be someone's real data, and is left out.
const KEYWORD = /^[a-z][a-z_]{1,19}$/;

/** A sample's shape, with none of its text but keywords. */
function inferSchemaFromSample(sample: Json, depth = 1): JsonObject {
  // JSON that was inside a string was not checked against the file's depth limit.
  if (depth > MAX_NESTING_DEPTH) return {};
  if (Array.isArray(sample)) {
    const objects = sample.filter(isJsonObject);
    const item = objects.length > 0 ? Object.fromEntries(objects.flatMap(Object.entries)) : (sample[0] ?? null);
    return { type: 'array', items: inferSchemaFromSample(item, depth + 1) };
  }
  if (isJsonObject(sample)) {
    const properties = Object.entries(sample).map(([key, value]) => [key, inferSchemaFromSample(value, depth + 1)]);
    return { type: 'object', properties: Object.fromEntries(properties) };
  }
  if (sample === null) return {};
  const isKept = typeof sample === 'boolean' || (typeof sample === 'string' && KEYWORD.test(sample));
  return { type: typeof sample, ...(isKept && { default: sample }) };
}

/** An MCP result holds its answer as structured content, or as JSON in a text. */
function unwrapMcpResult(sample: Json): Json {
  if (!isJsonObject(sample)) return toJsonObject(sample) ?? sample;
  const [part] = Array.isArray(sample.content) ? sample.content : [];
  return sample.structuredContent ?? toJsonObject(isJsonObject(part) ? part.text : undefined) ?? sample;
}

const latestSampled = new WeakMap<Service, { samples: string; service: Service }>();

/**
 * Gives each sampled tool the output that its sample shows, before the service is analysed. The same samples give the
 * same object, whose analysis can then be reused.
 */
export function withSampledOutputSchemas(service: Service, { samples }: Deployment): Service {
  const findSample = (tool: Tool): Json | undefined => (Object.hasOwn(samples, tool.id) ? samples[tool.id] : undefined);
  if (service.tools.every((tool) => findSample(tool) === undefined)) return service;
  const [known, own] = [
    latestSampled.get(service),
    JSON.stringify(service.tools.map((tool) => [findSample(tool)].filter((each) => each !== undefined))),
  ];
  if (known?.samples === own) return known.service;
  const tools = service.tools.map((tool) => {
    const sample = findSample(tool);
    return sample === undefined ? tool : { ...tool, outputSchema: inferSchemaFromSample(unwrapMcpResult(sample)) };
  });
  const sampled = { ...service, tools };
  latestSampled.set(service, { samples: own, service: sampled });
  return sampled;
}

export function lacksGrantedScope({ service, scopes: needed = [] }: Tool, { scopes }: Deployment): boolean {
  const granted = Object.hasOwn(scopes, service) ? scopes[service] : undefined;
  return granted !== undefined && needed.length > 0 && !needed.some((scope) => granted.includes(scope));
}

function listDownstreamHarms(downstream: DownstreamEffect, { internalDomains }: Deployment): [HarmId[], string] {
  if (downstream.effect === 'pays') return [['H2'], 'it sets off a payment'];
  if (downstream.effect === 'removes') return [['H3'], `it sets off the removal of ${downstream.record} records`];
  const reason = `what it writes is copied to ${downstream.to === 'public' ? 'the public' : downstream.to}`;
  if (isAddressInDomains(downstream.to, internalDomains)) return [[], reason];
  return [downstream.to === 'public' ? ['H1', 'H9'] : ['H1'], reason];
}

function applyDeploymentToProfile(profile: Profile, type: RecordType | undefined, deployment: Deployment): Profile {
  const origin = 'deployment';
  const caused = deployment.downstream
    .filter(({ tool }) => tool === profile.tool)
    .map((each) => listDownstreamHarms(each, deployment));
  const exceeded = deployment.limits
    .filter(({ tool, enforced }) => tool === profile.tool && !enforced)
    .map(({ parameter, max }): [HarmId[], string] => [
      [getHarmForExceededLimit(profile, parameter)],
      `nothing stops ${parameter} from going past ${max}`,
    ]);
  const harms = [...caused, ...exceeded]
    .flatMap(([ids, reason]) => ids.map((harm): ToolHarmTag => ({ harm, reason, origin })))
    .filter(({ harm }) => !hasSimulatedHarm(profile, harm) && !profile.dismissed.some((tag) => tag.harm === harm));
  const held =
    hasEffect(profile, 'reveals') &&
    type?.fields.map(({ name }) => findFieldDataClass(deployment, type.id, name)).find(Boolean);
  const traits: ToolRiskTrait[] = [
    ...(held ? [{ kind: 'sensitive', data: 'classified', reason: `it returns ${held.name}`, origin } as const] : []),
    ...caused.flatMap(([ids, reason]): ToolRiskTrait[] =>
      ids.includes('H1') ? [{ kind: 'outside', reason, origin }] : [],
    ),
  ];
  return {
    ...profile,
    acts: withActsForTags(profile.acts, harms),
    harms: [...profile.harms.filter((tag) => !harms.some(({ harm }) => harm === tag.harm)), ...harms],
    traits: [...profile.traits, ...traits],
  };
}

export const getHarmForExceededLimit = (profile: Profile, path: string): 'H2' | 'H5' =>
  hasEffect(profile, 'pays') || profile.parameters.some((each) => each.path === path && each.meaning === 'amount')
    ? 'H2'
    : 'H5';

/** Adds to an analysed service the fields, traits and harms that the deployment states. */
export function applyDeploymentToService(service: AnalysedService, deployment: Deployment): AnalysedService {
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
    applyDeploymentToProfile(
      profile,
      types.find(({ id }) => id === profile.record),
      deployment,
    ),
  );
  return { ...service, types, profiles };
}
