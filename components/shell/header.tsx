import clsx from 'clsx';
import { Settings } from 'lucide-react';
import Image from 'next/image';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { getButtonClasses } from '../ui/button';
import { buildHref } from '../ui/href';
import { CommandPalette } from './palette';
import { NAVIGATION_GROUPS, type ScreenId, SETTINGS_SCREEN } from './screens';
import { SignOutButton } from './sign-out';
import { ThemeToggle } from './theme-toggle';

interface Props {
  active?: ScreenId;
  /** Carried through the links, so that leaving the graph and coming back keeps the catalogue. */
  catalogue?: string;
  /** In the first row, before the search. */
  children?: ReactNode;
  /** In the second row, after the screens. */
  actions?: ReactNode;
}

export function AppHeader({ active, catalogue, children, actions }: Props): ReactNode {
  const group = NAVIGATION_GROUPS.find(({ screens }) => screens.some(({ id }) => id === active));
  return (
    // Some pages are wider than a phone. The header stays within it.
    <header className="sticky left-0 max-w-[100vw] shrink-0 bg-panel">
      <div className="flex items-center gap-x-3 border-b pr-3 pl-4 max-md:flex-wrap xl:gap-x-5">
        <Link
          href={buildHref('/', { catalogue })}
          className="flex h-11 shrink-0 items-center gap-2 font-semibold text-[15px] tracking-tight"
        >
          <Image src="/icon.svg" alt="" width={24} height={24} />
          <span className="max-lg:sr-only">HarmFlow</span>
        </Link>
        <nav aria-label="Main" className="flex h-11 max-md:order-last max-md:h-9 max-md:w-full max-md:justify-between">
          {NAVIGATION_GROUPS.map(({ label, screens }) => (
            <Link
              key={label}
              href={buildHref(screens[0].path, { catalogue })}
              prefetch={false}
              title={screens.map((screen) => screen.label).join(', ')}
              aria-current={label === group?.label || undefined}
              className="-mb-px flex items-center border-transparent border-b-2 px-2.5 font-medium text-muted text-sm hover:text-ink aria-[current]:border-ink aria-[current]:text-ink xl:px-3"
            >
              {label}
            </Link>
          ))}
        </nav>
        <div className="flex min-w-0 flex-1 items-center justify-end gap-1 sm:gap-2">
          {children}
          <CommandPalette catalogue={catalogue} />
          <Link
            href={buildHref(SETTINGS_SCREEN.path, { catalogue })}
            prefetch={false}
            aria-label={SETTINGS_SCREEN.label}
            title={SETTINGS_SCREEN.label}
            aria-current={active === SETTINGS_SCREEN.id ? 'page' : undefined}
            className={clsx(getButtonClasses('icon'), 'aria-[current]:bg-raised aria-[current]:text-ink')}
          >
            <Settings />
          </Link>
          <ThemeToggle />
          <SignOutButton />
        </div>
      </div>
      {group && group.screens.length > 1 && (
        <div className="flex min-h-10 flex-wrap items-center gap-x-3 gap-y-1 border-b px-2 py-[3px] sm:px-3">
          <nav aria-label="Screens" className="flex flex-wrap sm:gap-0.5">
            {group.screens.map(({ id, label, path }) => (
              <Link
                key={id}
                href={buildHref(path, { catalogue })}
                prefetch={false}
                aria-current={id === active ? 'page' : undefined}
                className="rounded-md px-1.5 py-1 font-medium text-muted hover:text-ink aria-[current]:bg-raised aria-[current]:text-ink sm:px-2.5"
              >
                {label}
              </Link>
            ))}
          </nav>
          {actions && <div className="ml-auto flex items-center gap-2">{actions}</div>}
        </div>
      )}
    </header>
  );
}
