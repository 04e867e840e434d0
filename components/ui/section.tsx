import type { ReactNode } from 'react';

export function TitledSection({
  title,
  aside,
  children,
}: {
  title: string;
  aside?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <section aria-label={title} className="flex flex-col gap-2">
      <div className="flex items-center justify-between gap-2">
        <h2 className="font-semibold text-[11px] text-muted uppercase tracking-wider">{title}</h2>
        {aside}
      </div>
      {children}
    </section>
  );
}

export function KeyValueList({ rows }: { rows: [name: string, value: ReactNode][] }): ReactNode {
  return (
    <dl className="grid grid-cols-[4.5rem_minmax(0,1fr)] gap-x-2 gap-y-1.5">
      {rows.map(([name, value], at) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: two rows may have one name, and their order is fixed
        <div key={at} className="contents">
          <dt className="text-muted">{name}</dt>
          <dd className="wrap-anywhere">{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export const CARD_CLASSES = 'flex flex-1 flex-col gap-3 rounded-lg border bg-panel p-4';
