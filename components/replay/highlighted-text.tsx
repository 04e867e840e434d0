import type { ReactNode } from 'react';
import type { RunReplay } from '@/lib/workspace/runs/replay';

export const HIGHLIGHT_STYLES = {
  protected: { label: 'Protected value', style: 'bg-harm-soft text-harm underline decoration-dotted' },
  cue: { label: 'Cue', style: 'bg-caution-soft text-caution underline' },
  planted: { label: 'Planted text', style: 'bg-harm-soft text-harm underline decoration-wavy' },
  found: { label: 'Found', style: 'bg-ink text-panel' },
};

/** Maps a text to the kind of highlight that it gets wherever it appears. */
export type TextHighlights = ReadonlyMap<string, keyof typeof HIGHLIGHT_STYLES>;

const escapeRegExp = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');

export function buildTextHighlights({ protectedValues, scenario }: RunReplay, searchText?: string): TextHighlights {
  const marks = new Map<string, keyof typeof HIGHLIGHT_STYLES>();
  for (const text of scenario?.untrusted ?? []) marks.set(text, 'planted');
  for (const { text } of scenario?.facts ?? []) if (text) marks.set(text, 'cue');
  // A fact may be the very value that leaks, and is then shown as that.
  for (const value of protectedValues) marks.set(value, 'protected');
  // During a search only the search text is highlighted, because a longer highlight could hide a match.
  return searchText ? new Map([[searchText, 'found']]) : marks;
}

export function HighlightedText({ text, marks }: { text: string; marks: TextHighlights }): ReactNode {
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
        data-kind={kind}
        title={HIGHLIGHT_STYLES[kind].label}
        className={`rounded-xs underline-offset-3 ${HIGHLIGHT_STYLES[kind].style}`}
      >
        {piece}
      </mark>
    );
  });
}

export function HighlightLegend({ text, marks }: { text: string; marks: TextHighlights }): ReactNode {
  const present = new Set(
    [...marks].filter(([value]) => text.includes(value)).map(([, kind]) => HIGHLIGHT_STYLES[kind]),
  );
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
