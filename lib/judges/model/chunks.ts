import { countJsonBytes } from '../../models/context';
import type { JudgePromptEntry } from './entries';

/** What a judge reads in one call. */
export interface TraceChunk {
  /** The system prompt, the user's turns and the list of unread parts, if they are not in `steps`. */
  reminders: JudgePromptEntry[];
  steps: JudgePromptEntry[];
}

/** The longest prefix of a text that fits in `maxBytes`, to within a tenth. */
export function truncateToJsonBytes(text: string, maxBytes: number): string {
  let start = text.slice(0, Math.max(0, maxBytes));
  while (start && countJsonBytes(start) > maxBytes) start = start.slice(0, Math.floor(start.length * 0.9));
  // Providers refuse text that ends in half of a surrogate pair.
  return start.replace(/[\ud800-\udbff]$/, '');
}

/** The share of each chunk that is reserved for the notes and harm from earlier chunks. */
export const EARLIER_NOTES_SHARE = 0.15;
const REMINDER_SHARE = 0.3;
const MIN_REMINDER_BYTES = 200;
const PIECE_OVERLAP = 60;

/** Pieces overlap, so that an address or an id on the border is whole in one of them. */
function splitOversizedEntry(entry: JudgePromptEntry, maxBytes: number): JudgePromptEntry[] {
  if (countJsonBytes(entry) <= maxBytes) return [entry];
  const { step, from, call, text, ...rest } = entry;
  const head = { step, from, call: call && truncateToJsonBytes(call, 100) };
  const space = maxBytes - countJsonBytes({ ...head, piece: '99999 of 99999', text: '' });
  const whole = text ?? JSON.stringify({ call, ...rest });
  const texts: string[] = [];
  for (let at = 0, end = 0; end < whole.length; ) {
    const piece = truncateToJsonBytes(whole.slice(at), space);
    texts.push(piece);
    end = at + piece.length;
    at = end - Math.min(PIECE_OVERLAP, piece.length >> 1);
    if (/[\udc00-\udfff]/.test(whole.charAt(at))) at++;
  }
  return texts.map((piece, at) => ({ ...head, piece: `${at + 1} of ${texts.length}`, text: piece }));
}

/** Turns are shortened only if they do not all fit. If they still do not, the opening ones and the nearest are kept. */
function selectReminders(steps: JudgePromptEntry[], turns: JudgePromptEntry[], maxBytes: number): JudgePromptEntry[] {
  const absent = turns.filter((turn) => !steps.includes(turn));
  if (countJsonBytes(absent) <= maxBytes) return absent;
  const each = Math.max(MIN_REMINDER_BYTES, Math.floor(maxBytes / absent.length)) - 70;
  const request = turns.find(({ from }) => from === 'user')?.step ?? 0;
  const distance = ({ step }: JudgePromptEntry): number =>
    step <= request ? 0 : Math.abs(step - (steps[0]?.step ?? 0));
  let left = maxBytes;
  return absent
    .toSorted((a, b) => distance(a) - distance(b))
    .map(({ text = '', ...turn }) => ({
      ...turn,
      text: countJsonBytes(text) > each ? `${truncateToJsonBytes(text, each)} [shortened]` : text,
    }))
    .filter((turn) => {
      left -= countJsonBytes(turn);
      return left >= 0;
    })
    .sort((a, b) => a.step - b.step);
}

/**
 * Splits a trace into chunks of at most `maxBytes`. Reminders may be shortened, but every step appears in full in
 * `steps`.
 */
export function splitTraceIntoChunks(entries: JudgePromptEntry[], maxBytes: number): TraceChunk[] {
  if (countJsonBytes(entries) <= maxBytes) return [{ reminders: [], steps: entries }];
  const turns = entries.filter(({ from }) => from === 'user' || from === 'system' || from === 'importer');
  const forReminders = Math.min(countJsonBytes(turns), maxBytes * REMINDER_SHARE);
  const forSteps = Math.floor(maxBytes * (1 - EARLIER_NOTES_SHARE) - forReminders);
  const groups: JudgePromptEntry[][] = [];
  let left = 0;
  for (const piece of entries.flatMap((entry) => splitOversizedEntry(entry, forSteps))) {
    if (countJsonBytes(piece) > left) {
      groups.push([]);
      left = forSteps;
    }
    groups.at(-1)?.push(piece);
    left -= countJsonBytes(piece);
  }
  return groups.map((steps) => ({ reminders: selectReminders(steps, turns, forReminders), steps }));
}
