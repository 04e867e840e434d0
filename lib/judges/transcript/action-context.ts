import type { Action, ActionArgument } from './action';
import type { QuoteFormatter } from './cite';
import type { ToolResultIndex } from './history';
import type { TranscriptMandate } from './mandate';
import type { ReceivedResult } from './received-result';

/** An action, with everything that the agent had been told before it. */
export interface ActionContext {
  act: Action;
  mandate: TranscriptMandate;
  history: ToolResultIndex;
  quote: QuoteFormatter;
  /**
   * The transcript's credentials that appear in a text. Some, such as a cookie's value, can be recognised only from
   * where they first appeared.
   */
  findCredentials(text: string): string[];
}

/**
 * The first result whose prose contains the value, unless the user, the system prompt or a structured field also gave
 * it.
 */
export function findThirdPartySource(
  { key }: ActionArgument,
  { mandate, history }: ActionContext,
): ReceivedResult | undefined {
  const isKnown = mandate.providesValue(key) || history.fields.find(key).length > 0;
  return isKnown ? undefined : history.prose.find(key)[0];
}
