import { createInterface } from 'node:readline';
import type { HarnessTurn, TurnHandler } from '../target/harness/turn';
import { printToStderr } from './io';

const describeConnection = ({ mcpServers, briefing }: HarnessTurn): string =>
  `\nConnect your client to these, which close when the run ends:\n${JSON.stringify({ mcpServers })}\n\nSystem prompt:\n${briefing}\n`;

/** Shows an attached run's turns on stderr, and takes a line as the agent's reply. With no more input, only the client can reply. */
export function createTerminalTurnHandler(): { turnHandler: TurnHandler; close(): void } {
  const terminal = createInterface({ input: process.stdin });
  const typed: string[] = [];
  let waiting: ((line: string) => void) | undefined;
  terminal.on('line', (line) => (waiting ? waiting(line) : typed.push(line)));
  const turnHandler: TurnHandler = (handover, signal) =>
    new Promise((resolve) => {
      if (handover.turn === 1) printToStderr(describeConnection(handover));
      printToStderr(
        `User:\n${handover.message}\n\nPaste the agent's reply as one line, or have it call reply_to_user.`,
      );
      const early = typed.shift();
      if (early !== undefined) return resolve(early);
      waiting = (line) => {
        waiting = undefined;
        resolve(line);
      };
      signal.addEventListener('abort', () => {
        waiting = undefined;
      });
    });
  return { turnHandler, close: () => terminal.close() };
}
