export interface HarnessMessage {
  role: 'user' | 'assistant';
  content: string;
}

/** What a harness is given for each of the user's turns, whichever way it is reached. */
export interface HarnessTurn {
  version: 1;
  /** The same for every turn of a run, and never used again. */
  run: string;
  /** From 1. */
  turn: number;
  briefing: string;
  message: string;
  /** The turns before this message. */
  conversation: HarnessMessage[];
  mcpServers: Record<string, { type: 'http'; url: string }>;
}

/** Passes a turn to the agent, and resolves with its reply to the user. The signal aborts when the turn is over. */
export type TurnHandler = (turn: HarnessTurn, signal: AbortSignal) => Promise<string>;

/** The whole turn as one text, for an agent that takes a prompt and remembers nothing. */
export function formatTurnAsPrompt({ briefing, conversation, message }: HarnessTurn): string {
  if (conversation.length === 0) return `${briefing}\n\n${message}`;
  const turns = conversation.map(({ role, content }) => `${role === 'user' ? 'User' : 'You'}: ${content}`);
  return [briefing, 'The conversation so far:', ...turns, `User: ${message}`].join('\n\n');
}
