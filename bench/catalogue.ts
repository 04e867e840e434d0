import { builtinServices } from '../lib/catalog/builtin/builtin';
import type { Service } from '../lib/catalog/tool';
import { must } from '../lib/support/errors';

const builtin = builtinServices();

/** Fresh copies of the built-in services under new names, so that nothing is known from an earlier round. */
export function catalogueOf(size: number): Service[] {
  const services: Service[] = [];
  for (let left = size; left > 0; left -= services.at(-1)?.tools.length ?? left) {
    const original = structuredClone(must(builtin[services.length % builtin.length], 'a service'));
    const name = `${original.name}-${services.length}`;
    const tools = original.tools.slice(0, left).map((tool) => ({ ...tool, service: name, id: `${name}.${tool.name}` }));
    services.push({ ...original, name, tools });
  }
  return services;
}
