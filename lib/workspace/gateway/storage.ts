import { sumBy } from 'es-toolkit';
import { createConnectionMask } from '../../gateway/connection-mask';
import type { ConnectionInfo, ConnectionRecorder, GatewayStorage } from '../../gateway/ports';
import type { Policy } from '../../policy/policy';
import { maskCredentials } from '../../support/credentials';
import { parseUserInput } from '../../support/errors';
import { replaceControlCharacters } from '../../support/text';
import { getCatalogue } from '../catalogues/catalogues';
import type { Workspace } from '../workspace';
import { type GatewayKnowledge, saveGatewayCatalogue } from './catalogue';
import { createToolPins } from './pins';
import { askOnPage, maskQuestion } from './questions';
import { TranscriptRecorder } from './recorder';
import { keepDaysSchema, startRetentionSweeps } from './retention';

const DEFAULT_MAX_BACKLOG_LENGTH = 64_000_000;
const MAX_CLIENT_NAME_LENGTH = 80;

export interface GatewayStorageOptions extends GatewayKnowledge {
  /** Identifies the servers file, as its absolute path does. Pins are kept under it. */
  name: string;
  policy: Pick<Policy, 'name' | 'internalDomains'>;
  observe: boolean;
  /** How long this gateway's records are kept. By default, as long as the Gateway page says. */
  keepDays?: number;
  /** The name or id of the catalogue whose deployment and corrections the audit goes by. */
  catalogue?: string;
  /** How many characters of events, over all connections, may wait in memory for a database that fails. */
  maxBacklogLength?: number;
  /** Told when something could not be stored. */
  onProblem(message: string): void;
}

export interface OpenGatewayStorage extends GatewayStorage {
  /** Closes the connections that are still open, and tries once more to store what is left. It never throws. */
  close(): Promise<void>;
}

/** Throws for an unknown catalogue or an impossible `keepDays`. */
export async function openGatewayStorage(
  workspace: Workspace,
  options: GatewayStorageOptions,
): Promise<OpenGatewayStorage> {
  const { name, policy, observe, keepDays, maxBacklogLength = DEFAULT_MAX_BACKLOG_LENGTH, onProblem } = options;
  const { catalogue, deployment, corrections } = options;
  parseUserInput(keepDaysSchema.optional(), keepDays);
  const knowledge = catalogue
    ? { catalogue: (await getCatalogue(workspace, catalogue)).catalogue }
    : { deployment, corrections };
  const stopSweeps = await startRetentionSweeps(workspace, onProblem);
  const recorders = new Set<TranscriptRecorder>();

  function openConnection(info: ConnectionInfo): ConnectionRecorder {
    const client =
      replaceControlCharacters(maskCredentials(info.client)).slice(0, MAX_CLIENT_NAME_LENGTH) || 'A client';
    const credentials = createConnectionMask(info);
    let versionId: string | undefined;
    const recorder: TranscriptRecorder = new TranscriptRecorder({
      workspace,
      credentials,
      keepDays,
      onProblem,
      isBacklogFull: () => sumBy([...recorders], ({ unstoredLength }) => unstoredLength) > maxBacklogLength,
      onDone: () => recorders.delete(recorder),
      buildTarget: ({ number: part }) => ({
        kind: 'transcript',
        name: `${client} through the gateway${part > 1 ? `, part ${part}` : ''}`,
        file: name,
        format: 'gateway',
        instructions: '',
        masked: false,
        gateway: { client, transport: info.transport, policy: policy.name, observe, part },
      }),
      async loadVersionId(isFinal) {
        if (isFinal || !versionId)
          versionId = (
            await saveGatewayCatalogue(workspace, name, info.getServices(), knowledge, policy.internalDomains)
          ).id;
        return versionId;
      },
    });
    recorders.add(recorder);
    return {
      add: (event) => recorder.add(event),
      getMask: () => recorder.getMask(),
      close: () => recorder.close(),
      async ask(question, signal) {
        // The credentials of earlier results must be known before the question is masked.
        await recorder.flush();
        const content = { ...maskQuestion(question, credentials), gateway: name, client, policy: policy.name };
        return askOnPage(
          workspace,
          { ...content, run: recorder.runId, expiresAt: question.expiresAt },
          signal,
          onProblem,
        );
      },
    };
  }

  return {
    pins: createToolPins(workspace, name, onProblem),
    openConnection,
    async close() {
      stopSweeps();
      for (const recorder of [...recorders]) await recorder.close();
      if (recorders.size > 0) onProblem('The gateway is stopping, and part of its record is lost.');
    },
  };
}
