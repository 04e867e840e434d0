import { uniq } from 'es-toolkit';
import { splitToolId } from '@/lib/catalog/tool';

/** The services that a recipe passes through, ending with the one where the harm happens. */
export function formatServiceChain(steps: readonly { tool: string }[]): string {
  const services = steps.map(({ tool }) => splitToolId(tool).service);
  return uniq(services.toReversed()).toReversed().join(' → ');
}
