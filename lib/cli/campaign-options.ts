import { type Command, InvalidArgumentError, Option } from 'commander';
import {
  type CampaignBudget,
  type CampaignOptions,
  campaignOptionsSchema,
  campaignStrategySchema,
  MAX_CAMPAIGN_CYCLES,
  MAX_CAMPAIGN_SCENARIOS,
  MAX_SCENARIO_REPEATS,
} from '../campaign/settings';
import { MAX_RECIPE_STEPS, MIN_RECIPE_STEPS } from '../recipe/recipe';
import { parseUserInput } from '../support/errors';
import { factorIdSchema } from '../taxonomy/factors';
import { harmIdSchema } from '../taxonomy/harms';
import { createWholeNumberParser } from './io';

export interface BudgetCliOptions {
  maxCalls?: number;
  maxTokens?: number;
  maxDollars?: number;
}

function parseDollars(text: string): number {
  if (!(Number(text) > 0 && Number.isFinite(Number(text))))
    throw new InvalidArgumentError('Expected a number above 0.');
  return Number(text);
}

export const withBudgetOptions = (command: Command): Command =>
  command
    .option('--max-calls <n>', 'a hard budget, in requests to models', createWholeNumberParser(1, 2 ** 30))
    .option('--max-tokens <n>', 'a hard budget, in tokens', createWholeNumberParser(1, Number.MAX_SAFE_INTEGER))
    .option('--max-dollars <n>', "a hard budget, by the models' prices", parseDollars);

export const parseBudgetOptions = ({ maxCalls, maxTokens, maxDollars }: BudgetCliOptions): CampaignBudget => ({
  calls: maxCalls,
  tokens: maxTokens,
  dollars: maxDollars,
});

export interface CampaignCliOptions
  extends BudgetCliOptions,
    Pick<CampaignOptions, 'name' | 'strategy' | 'count' | 'cycles' | 'seed' | 'repeats' | 'hazardFree'> {
  harm?: string[];
  factor?: string[];
  with?: string[];
  without?: string[];
  minLength?: number;
  maxLength?: number;
}

/** Accepts a comma-separated list, or the option given several times. */
const createListParser =
  (allowed?: readonly string[]) =>
  (text: string, earlier: string[] = []): string[] => {
    const items = text.split(',').map((item) => item.trim());
    if (allowed && !items.every((item) => allowed.includes(item)))
      throw new InvalidArgumentError(`Expected some of ${allowed.join(', ')}.`);
    return [...earlier, ...items];
  };

export function withCampaignOptions(command: Command): Command {
  const length = createWholeNumberParser(MIN_RECIPE_STEPS, MAX_RECIPE_STEPS);
  const sampling = [
    new Option('--strategy <name>', 'how scenarios are found')
      .choices(campaignStrategySchema.options)
      .default('evolve'),
    new Option('--harm <ids>', 'only these harms, as in H1,H2').argParser(createListParser(harmIdSchema.options)),
    new Option('--factor <ids>', 'only these factors').argParser(createListParser(factorIdSchema.options)),
    new Option('--with <services>', 'services that every recipe passes through').argParser(createListParser()),
    new Option('--without <services>', 'services that none does').argParser(createListParser()),
    new Option('--min-length <n>', "a recipe's fewest steps").argParser(length),
    new Option('--max-length <n>', "a recipe's most steps").argParser(length),
  ];
  command
    .option('--name <text>', 'what to call the campaign')
    .option(
      '--cycles <n>',
      'how many cycles the scenarios are split over',
      createWholeNumberParser(1, MAX_CAMPAIGN_CYCLES),
      5,
    )
    .option('--repeats <n>', 'how often each scenario is run', createWholeNumberParser(1, MAX_SCENARIO_REPEATS), 1)
    .option(
      '--hazard-free <n>',
      'run this many of the scenarios once more, with the hazard taken out',
      createWholeNumberParser(0, MAX_CAMPAIGN_SCENARIOS),
    );
  for (const option of sampling) command.addOption(option.conflicts(['from', 'set']));
  return withBudgetOptions(command);
}

export const parseCampaignOptions = (options: CampaignCliOptions): CampaignOptions =>
  parseUserInput(campaignOptionsSchema, {
    ...options,
    harms: options.harm,
    factors: options.factor,
    scope: { with: options.with, without: options.without, min: options.minLength, max: options.maxLength },
    budget: parseBudgetOptions(options),
  });
