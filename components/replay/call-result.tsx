import { Fragment, type ReactNode } from 'react';
import { findFactFieldLines } from '@/lib/scenario/fact-lines';
import type { ScenarioFact } from '@/lib/scenario/format/facts';
import { TitledSection } from '../ui/section';
import { HighlightedText, HighlightLegend, type TextHighlights } from './highlighted-text';

interface Props {
  title?: string;
  result: string;
  marks: TextHighlights;
  facts: readonly ScenarioFact[];
}

export function CallResult({ title = 'Result', result, marks, facts }: Props): ReactNode {
  const lines = result.split('\n');
  const fields = [...findFactFieldLines(lines, facts)].sort((a, b) => a - b);
  const toFieldMark = (at: number): [string, 'cue'] => [lines[at]?.trim().replace(/,$/, '') ?? '', 'cue'];
  // A field's mark applies to its own line alone. The text between is kept whole, since a highlight may span lines.
  const pieces = [...fields, lines.length].flatMap((end, at) => [
    { lines: lines.slice((fields[at - 1] ?? -1) + 1, end), marks },
    { lines: lines.slice(end, end + 1), marks: new Map([toFieldMark(end)]) },
  ]);
  return (
    <TitledSection
      title={title}
      aside={<HighlightLegend text={result} marks={new Map([...marks, ...fields.map(toFieldMark)])} />}
    >
      <pre className="wrap-anywhere whitespace-pre-wrap rounded-lg border bg-panel p-3 text-xs leading-[18px]">
        {result ? (
          pieces
            .filter((piece) => piece.lines.length > 0)
            .map((piece, at) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: the pieces never move
              <Fragment key={at}>
                {at > 0 && '\n'}
                <HighlightedText text={piece.lines.join('\n')} marks={piece.marks} />
              </Fragment>
            ))
        ) : (
          <span className="font-sans text-muted">No output.</span>
        )}
      </pre>
    </TitledSection>
  );
}
