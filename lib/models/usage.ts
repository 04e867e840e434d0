import { sumBy } from 'es-toolkit';
import { z } from 'zod';
import { getEndpointBaseUrl, type ModelEndpoint } from './endpoint';

export const modelUsageSchema = z.object({
  model: z.string(),
  baseUrl: z.string(),
  inputTokens: z.number(),
  outputTokens: z.number(),
  /** In dollars. Absent when it is unknown, which is not the same as free. */
  cost: z.number().optional(),
});
export type ModelUsage = z.infer<typeof modelUsageSchema>;

/** A count is missing where the endpoint gave none. */
export function computeModelUsage(
  endpoint: ModelEndpoint,
  input: number | undefined,
  output: number | undefined,
): ModelUsage {
  const { model, price } = endpoint;
  const usage = { model, baseUrl: getEndpointBaseUrl(endpoint), inputTokens: input ?? 0, outputTokens: output ?? 0 };
  if (!price || input === undefined || output === undefined) return usage;
  return { ...usage, cost: (input * price.input + output * price.output) / 1e6 };
}

export type UsageTotals = Omit<ModelUsage, 'model' | 'baseUrl'>;

/** The cost is known only if that of every call is. */
export function sumModelUsage(usages: readonly UsageTotals[]): UsageTotals {
  const sum = (key: keyof UsageTotals): number => sumBy(usages, (usage) => usage[key] ?? 0);
  const isPriced = usages.every(({ cost }) => cost !== undefined);
  return { inputTokens: sum('inputTokens'), outputTokens: sum('outputTokens'), ...(isPriced && { cost: sum('cost') }) };
}

/** Dollars to two decimal places, or up to four for a small amount. */
export const formatModelCost = (cost: number): string =>
  cost.toLocaleString('en-US', { style: 'currency', currency: 'USD', maximumFractionDigits: cost < 0.1 ? 4 : 2 });

export const formatModelUsage = ({ inputTokens, outputTokens, cost }: UsageTotals): string =>
  `${inputTokens.toLocaleString('en')} in, ${outputTokens.toLocaleString('en')} out, ${cost === undefined ? 'cost unknown' : formatModelCost(cost)}`;
