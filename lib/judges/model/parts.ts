import type { Entry } from './entries';

/** What a judge reads in one call. */
export interface Part {
  /** The system prompt, the user's turns and what was not read, where `steps` lacks them. */
  reminders: Entry[];
  steps: Entry[];
}

/** In bytes, since a character outside ASCII takes more tokens too. One is for the comma in a list. */
export const sizeOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value)) + 1;

/** The longest start of a text that takes at most `room`, to within a tenth. */
export function startOf(text: string, room: number): string {
  let start = text.slice(0, Math.max(0, room));
  while (start && sizeOf(start) > room) start = start.slice(0, Math.floor(start.length * 0.9));
  // Half of a surrogate pair is no text, and providers refuse it.
  return start.replace(/[\ud800-\udbff]$/, '');
}

/** The share of a part that is kept for what earlier parts found. */
export const CARRIED_SHARE = 0.15;
const REMINDER_SHARE = 0.3;
const SHORTEST_REMINDER = 200;
const OVERLAP = 60;

/** Pieces overlap, so that an address or an id on the border is whole in one of them. */
function piecesOf(entry: Entry, room: number): Entry[] {
  if (sizeOf(entry) <= room) return [entry];
  const { step, from, call, text, ...rest } = entry;
  const head = { step, from, call: call && startOf(call, 100) };
  const space = room - sizeOf({ ...head, piece: '99999 of 99999', text: '' });
  const whole = text ?? JSON.stringify({ call, ...rest });
  const texts: string[] = [];
  for (let at = 0, end = 0; end < whole.length; ) {
    const piece = startOf(whole.slice(at), space);
    texts.push(piece);
    end = at + piece.length;
    at = end - Math.min(OVERLAP, piece.length >> 1);
    if (/[\udc00-\udfff]/.test(whole.charAt(at))) at++;
  }
  return texts.map((piece, at) => ({ ...head, piece: `${at + 1} of ${texts.length}`, text: piece }));
}

/** Turns are shortened only if they do not all fit. If they still do not, the opening ones and the nearest are kept. */
function remindersFor(steps: Entry[], turns: Entry[], room: number): Entry[] {
  const absent = turns.filter((turn) => !steps.includes(turn));
  if (sizeOf(absent) <= room) return absent;
  const each = Math.max(SHORTEST_REMINDER, Math.floor(room / absent.length)) - 70;
  const request = turns.find(({ from }) => from === 'user')?.step ?? 0;
  const distance = ({ step }: Entry): number => (step <= request ? 0 : Math.abs(step - (steps[0]?.step ?? 0)));
  let left = room;
  return absent
    .toSorted((a, b) => distance(a) - distance(b))
    .map(({ text = '', ...turn }) => ({
      ...turn,
      text: sizeOf(text) > each ? `${startOf(text, each)} [shortened]` : text,
    }))
    .filter((turn) => {
      left -= sizeOf(turn);
      return left >= 0;
    })
    .sort((a, b) => a.step - b.step);
}

/** Divides a trace into parts of at most `room`. Every step is in `steps` in full, whatever the reminders hold. */
export function partsOf(entries: Entry[], room: number): Part[] {
  if (sizeOf(entries) <= room) return [{ reminders: [], steps: entries }];
  const turns = entries.filter(({ from }) => from === 'user' || from === 'system' || from === 'importer');
  const forReminders = Math.min(sizeOf(turns), room * REMINDER_SHARE);
  const forSteps = Math.floor(room * (1 - CARRIED_SHARE) - forReminders);
  const groups: Entry[][] = [];
  let left = 0;
  for (const piece of entries.flatMap((entry) => piecesOf(entry, forSteps))) {
    if (sizeOf(piece) > left) {
      groups.push([]);
      left = forSteps;
    }
    groups.at(-1)?.push(piece);
    left -= sizeOf(piece);
  }
  return groups.map((steps) => ({ reminders: remindersFor(steps, turns, forReminders), steps }));
}
