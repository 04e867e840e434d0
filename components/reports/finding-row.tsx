import clsx from 'clsx';
import { ArrowDown, ArrowUp, ArrowUpToLine, GripVertical } from 'lucide-react';
import Link from 'next/link';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { flushSync } from 'react-dom';
import { FindingStatusBadge, SeverityBadge } from '../findings/badges';
import { IconButton } from '../ui/button';
import { ToolName } from '../ui/tool-name';
import type { ReportFindingEntry } from './entry';

interface Props {
  entry: ReportFindingEntry;
  /** The finding's number in the report, or 0 if it is left out. */
  number: number;
  onToggle(): void;
  onMove(by: number): void;
  onDrag(isHeld: boolean): void;
  /** Where the row that is being dragged would go. */
  landing?: 'above' | 'below';
  onDrop(): void;
}

const MOVE_BUTTONS = [
  { label: 'Move to the top', by: -Infinity, Icon: ArrowUpToLine },
  { label: 'Move up', by: -1, Icon: ArrowUp },
  { label: 'Move down', by: 1, Icon: ArrowDown },
];

const ARROW_KEY_OFFSETS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

export function DraggableFindingRow({ entry, number, onToggle, onMove, onDrag, landing, onDrop }: Props): ReactNode {
  const { title, tool, severity, level, isObserved, status, href } = entry;
  const [isOver, setOver] = useState(false);

  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    const [by, row] = [ARROW_KEY_OFFSETS[event.key], event.currentTarget];
    if (!by) return;
    event.preventDefault();
    if (event.altKey) {
      flushSync(() => onMove(by));
      row.scrollIntoView({ block: 'nearest' });
    } else (by < 0 ? row.previousElementSibling : row.nextElementSibling)?.querySelector('input')?.focus();
  }

  return (
    <li
      draggable
      onKeyDown={onKeyDown}
      onDragStart={() => onDrag(true)}
      onDragEnd={() => onDrag(false)}
      onDragOver={(event) => {
        if (landing) event.preventDefault();
        setOver(true);
      }}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        event.preventDefault();
        setOver(false);
        onDrop();
      }}
      className={clsx(
        'flex items-center gap-2 border-t py-1.5 pr-2 pl-1.5 focus-within:bg-raised/50',
        isOver && landing === 'above' && 'shadow-[inset_0_2px_var(--ink)]',
        isOver && landing === 'below' && 'shadow-[inset_0_-2px_var(--ink)]',
      )}
    >
      <GripVertical className="size-4 shrink-0 cursor-grab text-stroke" />
      <input
        type="checkbox"
        aria-label={`Show ${title}, ${tool}`}
        checked={number > 0}
        onChange={onToggle}
        className="size-4 shrink-0 accent-ink outline-offset-2"
      />
      <span className="w-6 shrink-0 text-right text-muted tabular-nums">{number || '–'}</span>
      <span className="w-14 shrink-0">
        <SeverityBadge severity={severity} />
      </span>
      <div className={clsx('min-w-0 flex-1', number === 0 && 'text-muted')}>
        <Link href={href} prefetch={false} draggable={false} className="font-medium hover:underline">
          {title}
        </Link>
        <p className="text-xs">
          <ToolName id={tool} />
          <span className={isObserved && number > 0 ? 'text-harm' : 'text-muted'}> · {level}</span>
        </p>
      </div>
      {status !== 'open' && <FindingStatusBadge status={status} />}
      <div className="flex">
        {MOVE_BUTTONS.map(({ label, by, Icon }) => (
          <IconButton key={label} label={label} onClick={() => onMove(by)}>
            <Icon />
          </IconButton>
        ))}
      </div>
    </li>
  );
}
