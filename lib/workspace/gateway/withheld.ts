import { hash } from 'node:crypto';
import { structuredPatch } from 'diff';
import { LRUCache } from 'lru-cache';
import { type DescriptionFlag, listDescriptionFlags } from '../../profile/description-flags';
import {
  findServersWithWithheldTools,
  type PinnedServer,
  revisePinnedServer,
  type SeenToolDefinition,
} from '../../store/gateway-servers';
import { InputError } from '../../support/errors';
import { revealHiddenCharacters } from '../../support/hidden-characters';
import { isJsonObject, type Json, toJsonObject } from '../../support/json';
import type { Workspace } from '../workspace';

// Finding the shortest difference of two long texts can take minutes.
const MAX_EDIT_LENGTH = 1000;

export interface DefinitionDiffLine {
  sign: '-' | '+' | ' ';
  text: string;
}

export interface WithheldTool {
  /** Names this very definition of this server's tool. Accepting goes by it. */
  digest: string;
  /** The servers file. */
  gateway: string;
  tool: string;
  isNew: boolean;
  seenAt: string;
  /** From the pinned definition, with hidden characters shown. No changed line is left out. */
  diff: DefinitionDiffLine[];
  flags: DescriptionFlag[];
  /** How many characters look like credentials, and are masked. */
  maskedLength: number;
}

const computeAcceptanceDigest = ({ gateway, service }: PinnedServer, { digest }: SeenToolDefinition): string =>
  hash('sha256', JSON.stringify([gateway, service, digest]));

/** A long text gets a line for each sentence, so that a change in it stands out. */
const formatDefinitionLines = (definition: Json): string[] =>
  revealHiddenCharacters(JSON.stringify(definition, null, 2))
    .split('\n')
    .flatMap((line) => {
      const indent = ' '.repeat(line.length - line.trimStart().length + 4);
      return line.split(/(?<=[.!?] |\\n)(?=[^"])/).map((piece, at) => (at > 0 ? indent + piece : piece));
    });

function diffDefinitions(pinned: Json | undefined, withheld: Json): DefinitionDiffLine[] {
  const [before, after] = [pinned === undefined ? [] : formatDefinitionLines(pinned), formatDefinitionLines(withheld)];
  const toText = (lines: string[]): string => lines.map((line) => `${line}\n`).join('');
  const options = { context: 3, maxEditLength: MAX_EDIT_LENGTH };
  const patch = structuredPatch('', '', toText(before), toText(after), '', '', options);
  const lines = patch?.hunks.flatMap((hunk, at) => [...(at > 0 ? [' …'] : []), ...hunk.lines]) ?? [
    ...before.map((line) => `-${line}`),
    ...after.map((line) => `+${line}`),
  ];
  return lines.map((line) => ({ sign: line[0] as DefinitionDiffLine['sign'], text: line.slice(1) }));
}

/** All of a definition is read, even one that an import would skip. */
const listDefinitionFlags = (service: string, name: string, definition: Json): DescriptionFlag[] =>
  [definition]
    .flat()
    .filter(isJsonObject)
    .flatMap(({ description, inputSchema, outputSchema, ...rest }) =>
      listDescriptionFlags({
        id: `${service}.${name}`,
        service,
        name,
        description: typeof description === 'string' ? description : '',
        inputSchema: { ...toJsonObject(inputSchema), rest: { properties: rest } },
        outputSchema: toJsonObject(outputSchema),
        hints: {},
      }),
    );

/** The page asks every two seconds. */
const descriptions = new LRUCache<string, Pick<WithheldTool, 'diff' | 'flags'>>({ max: 500 });

export async function loadWithheldTools({ database }: Workspace): Promise<WithheldTool[]> {
  return (await findServersWithWithheldTools(database)).flatMap((server) =>
    server.tools.flatMap(({ name, pinned, withheld }) => {
      if (!withheld) return [];
      const { definition, seenAt, maskedLength } = withheld;
      const digest = computeAcceptanceDigest(server, withheld);
      const key = `${digest} ${pinned?.digest}`;
      const described = descriptions.get(key) ?? {
        diff: diffDefinitions(pinned?.definition, definition),
        flags: listDefinitionFlags(server.service, name, definition),
      };
      descriptions.set(key, described);
      const tool = revealHiddenCharacters(`${server.service}.${name}`);
      return { digest, gateway: server.gateway, tool, isNew: !pinned, seenAt, maskedLength, ...described };
    }),
  );
}

/** Pins the definition with that digest, and returns its tool's id. Throws if the server has changed it since. */
export async function acceptWithheldTool({ database }: Workspace, digest: string): Promise<string> {
  function getTool(server?: PinnedServer): [PinnedServer, PinnedServer['tools'][number]] {
    const tool = server?.tools.find(({ withheld }) => withheld && computeAcceptanceDigest(server, withheld) === digest);
    if (server && tool) return [server, tool];
    throw new InputError(
      'No withheld definition has that digest. It was accepted already, or the tool has changed again.',
    );
  }
  const [{ gateway, service }, { name }] = getTool(
    (await findServersWithWithheldTools(database)).find((server) =>
      server.tools.some(({ withheld }) => withheld && computeAcceptanceDigest(server, withheld) === digest),
    ),
  );
  await revisePinnedServer(database, { gateway, service }, (latest) => {
    const [server, accepted] = getTool(latest);
    return {
      ...server,
      tools: server.tools.map((tool) => (tool === accepted ? { name, pinned: tool.withheld } : tool)),
    };
  });
  return revealHiddenCharacters(`${service}.${name}`);
}
