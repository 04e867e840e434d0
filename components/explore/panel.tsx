import { ArrowLeft } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';

export interface BackLink {
  href: string;
  label: string;
}

interface Props {
  back?: BackLink;
  title: string;
  lead?: ReactNode;
  footer?: ReactNode;
  children: ReactNode;
}

export function DetailSidePanel({ back, title, lead, footer, children }: Props): ReactNode {
  return (
    <aside aria-label="Details" className="flex min-h-0 flex-col border-l bg-panel">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard */}
      <div key={title} tabIndex={0} className="flex flex-1 flex-col gap-6 overflow-y-auto p-4">
        <div className="flex flex-col gap-1">
          {back && (
            <Link
              href={back.href}
              prefetch={false}
              className="mb-1 flex items-center gap-1 self-start text-muted text-xs hover:text-ink"
            >
              <ArrowLeft className="size-3" /> {back.label}
            </Link>
          )}
          <h1 className="wrap-anywhere font-semibold text-base leading-6 tracking-tight">{title}</h1>
          {lead && <p className="wrap-anywhere text-muted">{lead}</p>}
        </div>
        {children}
      </div>
      {footer && <div className="border-t p-3">{footer}</div>}
    </aside>
  );
}
