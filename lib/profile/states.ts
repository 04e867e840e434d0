import { REVIVING_VERBS, STATE_BEFORE } from '../lexicon/moods';

const IRREGULAR: Record<string, string> = {
  pay: 'paid',
  send: 'sent',
  freeze: 'frozen',
  hide: 'hidden',
  leave: 'left',
  withdraw: 'withdrawn',
  cancel: 'cancelled',
  open: 'open',
  reopen: 'open',
  start: 'running',
  run: 'running',
  check: 'arrived',
};

/** The state in which a verb leaves a record. */
export function stateAfter(verb: string): string {
  if (REVIVING_VERBS.has(verb)) return verb === 'unlock' ? 'unlocked' : (IRREGULAR[verb] ?? 'active');
  const doubled = /^(stop|pin|unpin|ban|star|unstar|submit|transfer|top)$/.test(verb) ? verb.slice(-1) : '';
  return IRREGULAR[verb] ?? `${verb.replace(/e$/, '').replace(/(?<![aeiou])y$/, 'i')}${doubled}ed`;
}

/** The state that a record must be in for the verb to have anything to do. */
export const stateBefore = (verb: string): string | undefined =>
  STATE_BEFORE[verb] ?? (verb.startsWith('un') ? stateAfter(verb.slice(2)) : undefined);
