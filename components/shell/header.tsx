import Image from 'next/image';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { buildHref } from '../ui/href';
import { CommandPalette } from './palette';
import { NAVIGATION_SCREENS, type ScreenId } from './screens';
import { SignOutButton } from './sign-out';
import { ThemeToggle } from './theme-toggle';

interface Props {
  active?: ScreenId;
  /** Carried through the links, so that leaving the graph and coming back keeps the catalogue. */
  catalogue?: string;
  children?: ReactNode;
}

export function AppHeader({ active, catalogue, children }: Props): ReactNode {
  return (
    <header className="flex h-12 shrink-0 items-center gap-2 xl:gap-4 border-b bg-panel pr-3 pl-4">
      <Link
        href={buildHref('/', { catalogue })}
        className="flex shrink-0 items-center gap-2 font-semibold text-[15px] tracking-tight"
      >
        <Image src="/icon.svg" alt="" width={24} height={24} />
        <span className="max-xl:sr-only">HarmFlow</span>
      </Link>
      <nav aria-label="Screens" className="flex h-full">
        {NAVIGATION_SCREENS.map(({ id, label, path }) => (
          <Link
            key={id}
            href={buildHref(path, { catalogue })}
            prefetch={false}
            aria-current={id === active ? 'page' : undefined}
            className="-mb-px flex items-center border-transparent border-b-2 px-[7px] xl:px-2.5 font-medium text-muted hover:text-ink aria-[current]:border-ink aria-[current]:text-ink"
          >
            {label}
          </Link>
        ))}
      </nav>
      <div className="ml-auto flex min-w-0 items-center gap-2">
        {children}
        <CommandPalette catalogue={catalogue} />
        <ThemeToggle />
        <SignOutButton />
      </div>
    </header>
  );
}
