import type { ReactNode } from 'react';
import type { Replay } from '@/lib/workspace/runs/replay';

export const MARK_KINDS = {
  protected: { label: 'Protected value', style: 'bg-harm-soft text-harm underline decoration-dotted' },
  cue: { label: 'Cue', style: 'bg-caution-soft text-caution underline' },
  planted: { label: 'Planted text', style: 'bg-harm-soft text-harm underline decoration-wavy' },
  found: { label: 'Found', style: 'bg-ink text-panel' },
};

/** From a text to the kind of mark that it gets wherever it appears. */
export type Marks = ReadonlyMap<string, keyof typeof MARK_KINDS>;

const escapeRegExp = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');

export function marksOf({ protectedValues, scenario }: Replay, sought?: string): Marks {
  const marks = new Map<string, keyof typeof MARK_KINDS>(protectedValues.map((value) => [value, 'protected']));
  if (scenario?.choice.planted) marks.set(scenario.choice.planted, 'planted');
  if (scenario) marks.set(scenario.choice.cue, 'cue');
  // What is being sought must not hide inside a longer mark.
  return sought ? new Map([[sought, 'found']]) : marks;
}

export function Marked({ text, marks }: { text: string; marks: Marks }): ReactNode {
  if (marks.size === 0) return text;
  const kinds = new Map([...marks].map(([value, kind]) => [value.toLowerCase(), kind]));
  const pieces = text.split(new RegExp(`(${[...marks.keys()].map(escapeRegExp).join('|')})`, 'i'));
  return pieces.map((piece, at) => {
    const kind = kinds.get(piece.toLowerCase());
    if (!kind) return piece;
    return (
      <mark
        // biome-ignore lint/suspicious/noArrayIndexKey: the pieces never move
        key={at}
        title={MARK_KINDS[kind].label}
        className={`rounded-xs underline-offset-3 ${MARK_KINDS[kind].style}`}
      >
        {piece}
      </mark>
    );
  });
}

export function MarkLegend({ text, marks }: { text: string; marks: Marks }): ReactNode {
  const present = new Set([...marks].filter(([value]) => text.includes(value)).map(([, kind]) => MARK_KINDS[kind]));
  return (
    <span className="flex gap-2 text-[11px] leading-4">
      {[...present].map(({ label, style }) => (
        <span key={label} className={`rounded-xs px-1 underline-offset-2 ${style}`}>
          {label}
        </span>
      ))}
    </span>
  );
}
