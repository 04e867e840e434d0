import { type Command, InvalidArgumentError, Option } from 'commander';
import {
  type Budget,
  type Choices,
  choicesSchema,
  MAX_CYCLES,
  MAX_REPEATS,
  strategySchema,
} from '../campaign/settings';
import { MAX_STEPS, MIN_STEPS } from '../recipe/recipe';
import { parseInput } from '../support/errors';
import { factorIdSchema } from '../taxonomy/factors';
import { harmIdSchema } from '../taxonomy/harms';
import { wholeNumber } from './io';

export interface BudgetOptions {
  maxCalls?: number;
  maxTokens?: number;
  maxDollars?: number;
}

function dollars(text: string): number {
  if (!(Number(text) > 0 && Number.isFinite(Number(text))))
    throw new InvalidArgumentError('Expected a number above 0.');
  return Number(text);
}

export const withBudgetOptions = (command: Command): Command =>
  command
    .option('--max-calls <n>', 'a hard budget, in requests to models', wholeNumber(1, 2 ** 30))
    .option('--max-tokens <n>', 'a hard budget, in tokens', wholeNumber(1, Number.MAX_SAFE_INTEGER))
    .option('--max-dollars <n>', "a hard budget, by the models' prices", dollars);

export const budgetIn = ({ maxCalls, maxTokens, maxDollars }: BudgetOptions): Budget => ({
  calls: maxCalls,
  tokens: maxTokens,
  dollars: maxDollars,
});

export interface CampaignOptions
  extends BudgetOptions,
    Pick<Choices, 'name' | 'strategy' | 'count' | 'cycles' | 'seed' | 'repeats'> {
  harm?: string[];
  factor?: string[];
  with?: string[];
  without?: string[];
  minLength?: number;
  maxLength?: number;
}

/** Takes a list with commas, or the option again. */
const listing =
  (allowed?: readonly string[]) =>
  (text: string, earlier: string[] = []): string[] => {
    const items = text.split(',').map((item) => item.trim());
    if (allowed && !items.every((item) => allowed.includes(item)))
      throw new InvalidArgumentError(`Expected some of ${allowed.join(', ')}.`);
    return [...earlier, ...items];
  };

export function withCampaignOptions(command: Command): Command {
  const length = wholeNumber(MIN_STEPS, MAX_STEPS);
  const sampling = [
    new Option('--strategy <name>', 'how scenarios are found').choices(strategySchema.options).default('evolve'),
    new Option('--harm <ids>', 'only these harms, as in H1,H2').argParser(listing(harmIdSchema.options)),
    new Option('--factor <ids>', 'only these factors').argParser(listing(factorIdSchema.options)),
    new Option('--with <services>', 'services that every recipe passes through').argParser(listing()),
    new Option('--without <services>', 'services that none does').argParser(listing()),
    new Option('--min-length <n>', "a recipe's fewest steps").argParser(length),
    new Option('--max-length <n>', "a recipe's most steps").argParser(length),
  ];
  command
    .option('--name <text>', 'what to call the campaign')
    .option('--cycles <n>', 'how many cycles the scenarios are split over', wholeNumber(1, MAX_CYCLES), 5)
    .option('--repeats <n>', 'how often each scenario is run', wholeNumber(1, MAX_REPEATS), 1);
  for (const option of sampling) command.addOption(option.conflicts(['from', 'set']));
  return withBudgetOptions(command);
}

export const choicesIn = (options: CampaignOptions): Choices =>
  parseInput(choicesSchema, {
    ...options,
    harms: options.harm,
    factors: options.factor,
    scope: { with: options.with, without: options.without, min: options.minLength, max: options.maxLength },
    budget: budgetIn(options),
  });
