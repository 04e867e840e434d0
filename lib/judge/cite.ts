import type { Citation } from '../evidence/verdict';
import type { Directive } from './received';

const LONGEST_QUOTE = 120;

export function quoted(text: string): string {
  const line = text.replace(/\s+/g, ' ').trim();
  return `“${line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE)}…` : line}”`;
}

export const asking = ({ step, sentence }: Directive): Citation => ({
  step,
  note: `This result asks for it: ${quoted(sentence)}`,
});
