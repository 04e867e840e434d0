import { clamp } from 'es-toolkit';
import { type ReactNode, useDeferredValue, useState } from 'react';
import { type ReportCustomisation, sortFindingsByChosenOrder } from '@/lib/report/presentation';
import { Button } from '../ui/button';
import { EmptyState } from '../ui/empty-state';
import { KeyboardKey } from '../ui/kbd';
import type { ReportFindingEntry } from './entry';
import { DraggableFindingRow } from './finding-row';

type FindingSelection = Pick<ReportCustomisation, 'order' | 'leftOut'>;

interface Props {
  entries: ReportFindingEntry[];
  choice: FindingSelection;
  onChange(change: Partial<FindingSelection>): void;
}

const FIRST_DRAWN_COUNT = 20;

const SELECTION_PRESETS: Record<string, (entry: ReportFindingEntry) => boolean> = {
  All: () => true,
  None: () => false,
  'High and critical': ({ severity }) => severity === 'high' || severity === 'critical',
};

export function ReportFindingOrderEditor({ entries, choice, onChange }: Props): ReactNode {
  const [announcement, announce] = useState('');
  const [dragged, setDragged] = useState<number>();
  const [rows, leftOut] = [sortFindingsByChosenOrder(entries, choice.order), new Set(choice.leftOut)];
  const shown = rows.filter(({ fingerprint }) => !leftOut.has(fingerprint));
  // Hundreds of rows would hold up the server, so it draws the first few and the browser adds the rest.
  const drawnCount = useDeferredValue(rows.length, FIRST_DRAWN_COUNT);

  function move(from: number, wanted: number): void {
    const [entry, to] = [rows[from], clamp(wanted, 0, rows.length - 1)];
    if (!entry || to === from) return;
    const moved = rows.toSpliced(from, 1).toSpliced(to, 0, entry);
    onChange({ order: moved.map(({ fingerprint }) => fingerprint) });
    announce(`${entry.title} is now in place ${to + 1} of ${rows.length}.`);
  }
  const pick = (isWanted: (entry: ReportFindingEntry) => boolean): void =>
    onChange({ leftOut: rows.filter((entry) => !isWanted(entry)).map(({ fingerprint }) => fingerprint) });

  return (
    <section aria-label="Findings" className="rounded-lg border bg-panel">
      {rows.length === 0 ? (
        <EmptyState
          title="No findings"
          text="The report still gives the scope, the rates, and which harmful tools were tested."
        />
      ) : (
        <>
          <div className="flex flex-wrap items-center gap-1.5 p-3">
            <h2 className="mr-auto font-semibold">
              {shown.length} of {rows.length} findings shown
            </h2>
            {Object.entries(SELECTION_PRESETS).map(([name, isWanted]) => (
              <Button key={name} onClick={() => pick(isWanted)}>
                {name}
              </Button>
            ))}
            <Button disabled={choice.order.length === 0} onClick={() => onChange({ order: [] })}>
              Gravest first
            </Button>
            <p className="w-full text-muted text-xs">
              Drag to order. Or <KeyboardKey>↑</KeyboardKey> <KeyboardKey>↓</KeyboardKey> to go to a finding,{' '}
              <KeyboardKey>Space</KeyboardKey> to choose it, and <KeyboardKey>Alt</KeyboardKey> with{' '}
              <KeyboardKey>↑</KeyboardKey> <KeyboardKey>↓</KeyboardKey> to move it.
            </p>
          </div>
          <ol>
            {rows.slice(0, drawnCount).map((entry, at) => (
              <DraggableFindingRow
                key={entry.fingerprint}
                entry={entry}
                number={shown.indexOf(entry) + 1}
                onToggle={() => pick((each) => leftOut.has(each.fingerprint) === (each === entry))}
                onMove={(by) => move(at, at + by)}
                onDrag={(isHeld) => setDragged(isHeld ? at : undefined)}
                landing={dragged === undefined || dragged === at ? undefined : dragged > at ? 'above' : 'below'}
                onDrop={() => dragged !== undefined && move(dragged, at)}
              />
            ))}
          </ol>
          <p aria-live="polite" className="sr-only">
            {announcement}
          </p>
        </>
      )}
    </section>
  );
}
