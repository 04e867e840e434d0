import { join } from 'node:path';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { listBuiltinServices } from '../catalog/builtin/builtin';
import { serviceSchema } from '../catalog/tool';
import { readBuiltinPatternSets } from '../pattern/library';
import { findPrebuiltAnalysis } from '../profile/prebuilt-analysis';
import { getEngineFolder } from '../support/engine-folder';
import { findPrebuilt } from '../support/prebuilt';
import { builtinGraph } from '../testing/builtin';
import { buildGraph } from './graph';

// Worked out from source, before the folder is named.
const [services, patterns] = [listBuiltinServices(), readBuiltinPatternSets()];

beforeEach(() => void vi.stubEnv('HARMFLOW_PREBUILT', join(getEngineFolder(), 'prebuilt')));
afterEach(() => vi.unstubAllEnvs());

it('the build holds the services and patterns that the source gives', () => {
  expect(findPrebuilt('services')).toEqual(services);
  expect(findPrebuilt('patterns')).toEqual(patterns);
});

it('the build holds the analysis of each built-in service, also for its stored copy', () => {
  const stored = serviceSchema.array().parse(structuredClone(services));
  expect(stored.filter((service) => !findPrebuiltAnalysis(service))).toEqual([]);
  expect(buildGraph(stored)).toEqual(builtinGraph);
});

it('a built-in service that differs in any way, or has a correction, is analysed again', () => {
  const [service] = services;
  const [tool] = service.tools;
  const changed = { ...service, tools: service.tools.with(0, { ...tool, description: 'Deletes everything.' }) };
  expect(findPrebuiltAnalysis(changed)).toBeUndefined();
  const analyst = { tools: [{ tool: tool.id, record: 'widget', reason: '' }], edges: [] };
  expect(buildGraph([service], { analyst }).profiles.get(tool.id)[0].record).toBe(`${service.name}.widget`);
});
