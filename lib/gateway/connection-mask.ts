import { listResultSecrets } from '../dataflow/secrets';
import type { RunEvent } from '../trace/events';
import { GrowingCredentialMask } from '../trace/growing-mask';
import type { ConnectionInfo, ConnectionRecorder } from './ports';

/** It knows every secret that a `secret` rule would, whether or not the policy has one. */
export const createConnectionMask = ({ getGraph }: Pick<ConnectionInfo, 'getGraph'>): GrowingCredentialMask =>
  new GrowingCredentialMask((call) => listResultSecrets(getGraph(), call));

/** For a gateway with no database. It stores nothing, and reads the events only once a question needs their secrets. */
export function createUnstoredRecorder(info: Pick<ConnectionInfo, 'getGraph'>): ConnectionRecorder {
  const [credentials, unread] = [createConnectionMask(info), [] as RunEvent[]];
  return {
    add: (event) => void unread.push(event),
    getMask() {
      credentials.learn(unread);
      for (const event of unread.splice(0)) credentials.learnFromCall(event);
      return credentials.current;
    },
    ask: async () => undefined,
    close: async () => {},
  };
}
