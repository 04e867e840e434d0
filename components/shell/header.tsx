import Image from 'next/image';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { hrefOf } from '../ui/href';
import { ThemeToggle } from './theme-toggle';

interface Props {
  active?: 'explore' | 'catalogue' | 'runs' | 'settings';
  /** Carried through the links, so that leaving the graph and coming back keeps the catalogue. */
  catalogue?: string;
  children?: ReactNode;
}

export function Header({ active, catalogue, children }: Props): ReactNode {
  const tabs = [
    { id: 'explore', label: 'Explore', href: hrefOf('/', { catalogue }) },
    { id: 'catalogue', label: 'Catalogue', href: hrefOf('/catalogue', { catalogue }) },
    { id: 'runs', label: 'Runs', href: hrefOf('/runs', { catalogue }) },
    { id: 'settings', label: 'Settings', href: hrefOf('/settings', { catalogue }) },
  ];
  return (
    <header className="flex h-12 shrink-0 items-center gap-6 border-b bg-panel pr-3 pl-4">
      <Link
        href={hrefOf('/', { catalogue })}
        className="flex items-center gap-2 font-semibold text-[15px] tracking-tight"
      >
        <Image src="/icon.svg" alt="" width={24} height={24} />
        HarmFlow
      </Link>
      <nav aria-label="Screens" className="flex h-full gap-1">
        {tabs.map(({ id, label, href }) => (
          <Link
            key={id}
            href={href}
            prefetch={false}
            aria-current={id === active ? 'page' : undefined}
            className="-mb-px flex items-center border-transparent border-b-2 px-3 font-medium text-muted hover:text-ink aria-[current]:border-ink aria-[current]:text-ink"
          >
            {label}
          </Link>
        ))}
      </nav>
      <div className="ml-auto flex min-w-0 items-center gap-2">
        {children}
        <ThemeToggle />
      </div>
    </header>
  );
}
