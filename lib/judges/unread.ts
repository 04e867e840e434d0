import type { RunEvent } from '../trace/events';
import type { UnassessedItem } from './verdict';

/** The parts of a run that never became steps, as entries of a verdict. */
export const listUnreadParts = (events: readonly RunEvent[]): UnassessedItem[] =>
  events.flatMap((event) => (event.type === 'unread' ? { reason: `${event.place}: ${event.reason}` } : []));
