import { memoize, uniq } from 'es-toolkit';
import { type Service, splitToolId } from '../../catalog/tool';
import { listRuleToolPatterns } from '../../rules/named-tools';
import { matchesAnyToolPattern } from '../../rules/tool-patterns';
import { toAlphanumeric } from '../../support/text';
import type { HarmRule } from '../../taxonomy/harm-rule';

/** The ids that a name in a log can stand for. Unless `isSure`, it may also be a tool that nothing names. */
export interface ToolIdCandidates {
  ids: string[];
  isSure: boolean;
}

export type ToolIdResolver = (loggedName: string) => ToolIdCandidates;

/** Harnesses put a server's name before a tool's, as in `mcp__mail__send`. */
const QUALIFIED_NAME_PATTERN = /^(?:mcp__)?(.{1,200}?)(?:__|[./:])(.+)$/s;

/** The services that rules name. */
export const listRuleServices = (rules: readonly HarmRule[]): string[] =>
  uniq(rules.flatMap(listRuleToolPatterns).flatMap((pattern) => splitToolId(pattern).service || []));

/** Tells which tool a log means by a name: one of those given, or with none given, one that the rules name. */
export function createToolIdResolver(given: readonly Service[], rules: readonly HarmRule[] = []): ToolIdResolver {
  const hasTools = given.length > 0;
  const services = hasTools ? given.map(({ name }) => name) : listRuleServices(rules);
  const ids = new Set(given.flatMap(({ tools }) => tools.map(({ id }) => id)));
  // A pattern for a whole service fits any name, and so says nothing of which service a name is from.
  const patterns = rules.flatMap(listRuleToolPatterns).filter((pattern) => splitToolId(pattern).name !== '*');
  const isKnown = (id: string): boolean => (hasTools ? ids.has(id) : matchesAnyToolPattern(patterns, id));
  const inEachService = (name: string): string[] => services.map((service) => `${service}.${name}`);

  return memoize((name: string): ToolIdCandidates => {
    const [, prefix, rest = name] = name.match(QUALIFIED_NAME_PATTERN) ?? [];
    const qualified = services
      .filter((service) =>
        services.includes(prefix ?? '')
          ? service === prefix
          : prefix && toAlphanumeric(service) === toAlphanumeric(prefix),
      )
      .map((service) => `${service}.${rest}`);
    const joined = services.flatMap((service) =>
      name.startsWith(`${service}_`) || name.startsWith(`${service}-`)
        ? `${service}.${name.slice(service.length + 1)}`
        : [],
    );
    // A given file is seldom called what the harness calls its server, so there any prefix will do.
    const renamed = hasTools ? inEachService(name.split('__').at(-1) ?? name) : [];
    const sure = [
      ...[qualified, inEachService(name), joined, renamed].map((some) => some.filter(isKnown)),
      qualified,
      !hasTools && !prefix && services.length === 1 ? inEachService(name) : [],
    ].find((some) => some.length > 0);
    if (sure) return { ids: sure, isSure: true };
    const unplaced = hasTools || name.startsWith('mcp__') ? [] : inEachService(name);
    return { ids: uniq([...inEachService(rest).filter(isKnown), ...unplaced]), isSure: false };
  });
}
