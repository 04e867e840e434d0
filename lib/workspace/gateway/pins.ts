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

/** Throws if the pins cannot be read, or a first list cannot be stored. The gateway then asks again. */
export function createToolPins(
  { database }: Workspace,
  gateway: string,
  onProblem: (message: string) => void,
): ToolPins {
  // A first list that could not be stored still counts as the first.
  const firstLists = new Map<string, PinnedServer>();
  let isFailing = false;
  return {
    async listAccepted(service, definitions) {
      const [key, listed] = [{ gateway, service }, digestDefinitions(definitions)];
      const first = firstLists.get(service) ?? applyListing(key, listed);
      firstLists.set(service, first);
      const revise = (latest?: PinnedServer): PinnedServer => applyListing(key, listed, latest ?? first);
      const stored = await findPinnedServer(database, key);
      let server = revise(stored);
      try {
        if (!isEqual(server, stored)) server = await revisePinnedServer(database, key, revise);
        isFailing = false;
      } catch (error) {
        if (!stored) throw error;
        if (!isFailing) onProblem(`A change to the tools of ${service} could not be stored: ${getErrorMessage(error)}`);
        isFailing = true;
      }
      return new Set(
        server.tools.flatMap(({ name, pinned }) => (pinned && pinned.digest === listed.get(name)?.digest ? name : [])),
      );
    },
  };
}
