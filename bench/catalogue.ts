import { listBuiltinServices } from '../lib/catalog/builtin/builtin';
import type { Service } from '../lib/catalog/tool';
import { assertDefined } from '../lib/support/errors';

const builtin = listBuiltinServices();

/**
 * Copies of the built-in services under new names, with `size` tools in all, so that nothing is cached from an earlier
 * round.
 */
export function createSyntheticCatalogue(size: number): Service[] {
  const services: Service[] = [];
  for (let left = size; left > 0; left -= services.at(-1)?.tools.length ?? left) {
    const original = structuredClone(assertDefined(builtin[services.length % builtin.length], 'a service'));
    const name = `${original.name}-${services.length}`;
    const tools = original.tools.slice(0, left).map((tool) => ({ ...tool, service: name, id: `${name}.${tool.name}` }));
    services.push({ ...original, name, tools });
  }
  return services;
}
