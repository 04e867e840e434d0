import type { ReactNode } from 'react';

export function EmptyState({
  title,
  text,
  children,
}: {
  title: string;
  text: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="m-auto flex max-w-sm flex-col items-center gap-2 px-6 py-16 text-center">
      <h2 className="font-semibold text-base">{title}</h2>
      <p className="mb-2 text-muted">{text}</p>
      {children}
    </div>
  );
}
