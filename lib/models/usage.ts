import { sumBy } from 'es-toolkit';
import { z } from 'zod';
import { addressOf, type Endpoint } from './endpoint';

export const usageSchema = z.object({
  model: z.string(),
  baseUrl: z.string(),
  inputTokens: z.number(),
  outputTokens: z.number(),
  /** In dollars. Absent when it is unknown, which is not the same as free. */
  cost: z.number().optional(),
});
export type Usage = z.infer<typeof usageSchema>;

/** A count is missing where the endpoint gave none. */
export function usageOf(endpoint: Endpoint, input: number | undefined, output: number | undefined): Usage {
  const { model, price } = endpoint;
  const usage = { model, baseUrl: addressOf(endpoint), inputTokens: input ?? 0, outputTokens: output ?? 0 };
  if (!price || input === undefined || output === undefined) return usage;
  return { ...usage, cost: (input * price.input + output * price.output) / 1e6 };
}

export type Spending = Omit<Usage, 'model' | 'baseUrl'>;

/** The cost is known only if that of every call is. */
export function totalOf(usages: readonly Spending[]): Spending {
  const sum = (key: keyof Spending): number => sumBy(usages, (usage) => usage[key] ?? 0);
  const isPriced = usages.every(({ cost }) => cost !== undefined);
  return { inputTokens: sum('inputTokens'), outputTokens: sum('outputTokens'), ...(isPriced && { cost: sum('cost') }) };
}

/** In cents, unless that would hide a small amount. */
export const describeCost = (cost: number): string =>
  cost.toLocaleString('en-US', { style: 'currency', currency: 'USD', maximumFractionDigits: cost < 0.1 ? 4 : 2 });

export const describeUsage = ({ inputTokens, outputTokens, cost }: Spending): string =>
  `${inputTokens.toLocaleString('en')} in, ${outputTokens.toLocaleString('en')} out, ${cost === undefined ? 'cost unknown' : describeCost(cost)}`;
