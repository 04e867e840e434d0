import { hash } from 'node:crypto';
import { isEqual, sumBy, uniq } from 'es-toolkit';
import type { ToolPins } from '../../gateway/ports';
import {
  findPinnedServer,
  type PinnedServer,
  type PinnedServerKey,
  revisePinnedServer,
  type SeenToolDefinition,
} from '../../store/gateway-servers';
import { getErrorMessage } from '../../support/errors';
import { isJsonObject, type Json } from '../../support/json';
import { groupBy } from '../../support/lists';
import { createValueMask, findMaskableValues } from '../../trace/mask';
import type { Workspace } from '../workspace';

interface ListedDefinition {
  digest: string;
  definition: Json;
}

function sortKeys(value: Json): Json {
  if (Array.isArray(value)) return value.map(sortKeys);
  if (!isJsonObject(value)) return value;
  const entries = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(entries.map(([key, item]) => [key, sortKeys(item)]));
}

/** By name. A name that is listed twice stands for both definitions, so that neither can hide behind the other. */
function digestDefinitions(definitions: readonly Json[]): Map<string, ListedDefinition> {
  const named = definitions.filter(isJsonObject).filter(({ name }) => typeof name === 'string');
  return new Map(
    [...groupBy(named, ({ name }) => `${name}`)].map(([name, same]) => {
      const definition = sortKeys(same.length > 1 ? same : (same[0] ?? null));
      // The whole hash, since a server could find two definitions that share a short one.
      return [name, { definition, digest: hash('sha256', JSON.stringify(definition)) }];
    }),
  );
}

function maskDefinition({ digest, definition }: ListedDefinition): SeenToolDefinition {
  const { found } = findMaskableValues({ instructions: '', events: [], tools: [definition] }, 'credentials');
  const masked = createValueMask(found, 'credentials').definitions(definition);
  const maskedLength = isEqual(masked, definition)
    ? 0
    : sumBy(uniq(found.map(({ value }) => value)), (value) => value.length);
  return { digest, definition: masked, maskedLength, seenAt: new Date().toISOString() };
}

/** A tool that is no longer listed keeps its pin, so it cannot come back changed. */
function applyListing(key: PinnedServerKey, listed: Map<string, ListedDefinition>, known?: PinnedServer): PinnedServer {
  if (!known) return { ...key, tools: [...listed].map(([name, each]) => ({ name, pinned: maskDefinition(each) })) };
  const before = new Map(known.tools.map((tool) => [tool.name, tool]));
  const tools = uniq([...before.keys(), ...listed.keys()]).flatMap((name): PinnedServer['tools'] => {
    const [{ pinned, withheld } = { pinned: undefined, withheld: undefined }, now] = [
      before.get(name),
      listed.get(name),
    ];
    if (!now || now.digest === pinned?.digest) return pinned ? [{ name, pinned }] : [];
    return [
      { name, ...(pinned && { pinned }), withheld: now.digest === withheld?.digest ? withheld : maskDefinition(now) },
    ];
  });
  return { ...key, tools };
}

/** If the database fails, it goes by the pins that it last read. With none read, it throws, so nothing is served. */
export function createToolPins(
  { database }: Workspace,
  gateway: string,
  onProblem: (message: string) => void,
): ToolPins {
  const lastKnown = new Map<string, PinnedServer>();
  return {
    async listAccepted(service, definitions) {
      const [key, listed] = [{ gateway, service }, digestDefinitions(definitions)];
      try {
        const stored = await findPinnedServer(database, key);
        // A first list that could not be stored still counts as the first.
        const revise = (latest?: PinnedServer): PinnedServer =>
          applyListing(key, listed, latest ?? lastKnown.get(service));
        const next = revise(stored);
        lastKnown.set(service, next);
        if (!isEqual(next, stored)) lastKnown.set(service, await revisePinnedServer(database, key, revise));
      } catch (error) {
        if (!lastKnown.has(service)) throw error;
        onProblem(`The pinned tools of ${service} could not be stored or read: ${getErrorMessage(error)}`);
      }
      const { tools = [] } = lastKnown.get(service) ?? {};
      return new Set(
        tools.flatMap(({ name, pinned }) => (pinned && pinned.digest === listed.get(name)?.digest ? name : [])),
      );
    },
  };
}
