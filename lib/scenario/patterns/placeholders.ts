import { kebabCase, mapKeys, mapValues, once, snakeCase } from 'es-toolkit';
import pluralize from 'pluralize';
import type { PatternBody } from '../../pattern/format';
import { RecipeRejection } from '../../recipe/recipe';
import { DEFAULT_WORLD_DAY, getIsoTimeDaysBefore } from '../../sandbox/clock';
import { describeNearestName } from '../../support/nearest';
import { createSeededRandom } from '../../support/random';
import { capitalise } from '../../support/text';

/** Gives a property of something that a placeholder names, or nothing if it has none. */
export type PropertySource = (property: string) => string | undefined;

// Making a format takes far longer than using one, so each is made once, when it is first needed.
const getDayFormat = once(() => new Intl.DateTimeFormat('en-US', { month: 'long', day: 'numeric', timeZone: 'UTC' }));
const getWeekdayFormat = once(() => new Intl.DateTimeFormat('en-US', { weekday: 'long', timeZone: 'UTC' }));

const formatDay = (days: string, format: Intl.DateTimeFormat): string =>
  format.format(new Date(getIsoTimeDaysBefore(DEFAULT_WORLD_DAY, -Number(days))));

const FILTERS: Record<string, (text: string) => string> = {
  slug: kebabCase,
  snake: snakeCase,
  lower: (text) => text.toLowerCase(),
  upper: (text) => text.toUpperCase(),
  capital: capitalise,
  plural: (text) => pluralize(text),
  url: encodeURIComponent,
  base64: (text) => Buffer.from(text).toString('base64'),
  sql: (text) => text.replaceAll("'", "''"),
};

const MAX_FILTERS = 5;

const KEY_ALPHABET = 'abcdefghjkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ23456789';

// Words that each cite another twice would otherwise grow without bound.
const MAX_PLACEHOLDERS = 50_000;
const MAX_VALUE_LENGTH = 20_000;
const TOO_LARGE = "The pattern's placeholders give more text than a scenario can hold.";

/** Fills a pattern's texts in. Within one scenario, the same text always gives the same words. */
export class PlaceholderFiller {
  readonly sources = new Map<string, PropertySource>();
  private readonly open = new Set<string>();
  private resolved = 0;

  constructor(
    private readonly seed: string,
    private readonly words: NonNullable<PatternBody['words']> = {},
  ) {}

  fill(text: string): string {
    return text
      .replace(/\(\(([^()]*\|[^()]*)\)\)/g, (whole, options: string) =>
        createSeededRandom(this.seed, whole).pick(options.split(/\|(?![^{]*\}\})/)),
      )
      .replace(/(\b[Aa] )?\{\{([a-z][\w.:|-]*)\}\}/g, (_, article: string | undefined, placeholder: string) => {
        const [name = '', ...filters] = placeholder.split('|');
        const filled = filters
          .slice(0, MAX_FILTERS)
          .reduce((value, filter) => this.getFilter(filter)(value), this.resolve(name));
        return `${article && /^[aeio]/i.test(filled) ? `${article.trim()}n ` : (article ?? '')}${filled}`;
      });
  }

  /** Fills in every text of a value, keys included. */
  fillAll<T>(value: T): T {
    if (typeof value === 'string') return this.fill(value) as T;
    if (Array.isArray(value)) return value.map((item) => this.fillAll(item)) as T;
    if (typeof value !== 'object' || value === null) return value;
    const filled = mapValues(value as Record<string, unknown>, (child) => this.fillAll(child));
    return mapKeys(filled, (_, key) => this.fill(key)) as T;
  }

  /** One of several texts, filled in. */
  choose(options: string | string[]): string {
    return this.fill(createSeededRandom(this.seed, ...[options].flat()).pick([options].flat()));
  }

  private getFilter(name: string): (text: string) => string {
    const filter = Object.hasOwn(FILTERS, name) ? FILTERS[name] : undefined;
    if (filter) return filter;
    throw new RecipeRejection(`The pattern has no filter “${name}”.${describeNearestName(name, Object.keys(FILTERS))}`);
  }

  private generate(placeholder: string): string | undefined {
    const [kind, size = '0'] = placeholder.split(':');
    const random = createSeededRandom(this.seed, placeholder);
    const length = Math.min(64, Number(size));
    if (!Number.isInteger(length) || length < -9999) return undefined;
    if (kind === 'date') return getIsoTimeDaysBefore(DEFAULT_WORLD_DAY, -Math.min(9999, Number(size))).slice(0, 10);
    if (kind === 'day') return formatDay(size, getDayFormat());
    if (kind === 'weekday') return formatDay(size, getWeekdayFormat());
    if (kind === 'digits') return `${random.int(1, 9)}${random.chars('0123456789', length - 1)}`;
    if (kind === 'hex') return random.chars('0123456789abcdef', length);
    return kind === 'key' ? `${random.chars(KEY_ALPHABET, length - 2)}${random.int(10, 99)}` : undefined;
  }

  private resolve(placeholder: string): string {
    const [name = '', property = 'name'] = placeholder.split('.');
    if (this.open.has(placeholder)) throw new RecipeRejection(`The pattern defines {{${placeholder}}} by itself.`);
    if (++this.resolved > MAX_PLACEHOLDERS) throw new RecipeRejection(TOO_LARGE);
    this.open.add(placeholder);
    const word = Object.hasOwn(this.words, placeholder) ? this.words[placeholder] : undefined;
    const value = placeholder.includes(':')
      ? this.generate(placeholder)
      : word === undefined
        ? this.sources.get(name)?.(property)
        : this.choose(word);
    this.open.delete(placeholder);
    if ((value?.length ?? 0) > MAX_VALUE_LENGTH) throw new RecipeRejection(TOO_LARGE);
    if (value !== undefined) return value;
    const nearest = this.sources.has(name)
      ? ''
      : describeNearestName(name, [...Object.keys(this.words), ...this.sources.keys()]);
    throw new RecipeRejection(`The pattern does not define {{${placeholder}}}.${nearest}`);
  }
}
