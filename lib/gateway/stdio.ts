import type { Transport } from '@modelcontextprotocol/server';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { MAX_FILE_BYTES } from '../catalog/limits';
import { GatewayClient } from './client';
import type { Gateway } from './gateway';

export interface GatewayListener {
  /** Ends every connection, and stores its transcript. */
  close(): Promise<void>;
}

/** Serves one client, in whichever protocol revision it opens with. `onEnd` is called when it goes away. */
export function serveGatewayOnStdio(
  gateway: Gateway,
  onEnd: () => void,
  transport: Transport = new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: MAX_FILE_BYTES }),
): GatewayListener {
  const client = new GatewayClient(gateway, 'stdio');
  const served = serveStdio(({ era }) => client.createLastingServer(era), {
    transport,
    onerror: ({ message }) => message.includes('exceeded maximum size') && gateway.options.onProblem(message),
  });
  const { onclose } = transport;
  transport.onclose = () => {
    onclose?.();
    onEnd();
  };
  return {
    async close() {
      await client.close();
      await served.close();
    },
  };
}
