import Link from 'next/link';
import type { ReactNode } from 'react';
import { getButtonClasses } from '../ui/button';
import { EmptyState } from '../ui/empty-state';
import { AppHeader } from './header';

interface Props {
  title: string;
  text: string;
  link: { href: string; label: string };
}

/** A whole page that says why a link cannot be opened, and offers a way on. */
export const CannotOpenPage = ({ title, text, link }: Props): ReactNode => (
  <>
    <AppHeader />
    <main className="grid flex-1">
      <EmptyState title={title} text={text}>
        <Link href={link.href} className={getButtonClasses('primary')}>
          {link.label}
        </Link>
      </EmptyState>
    </main>
  </>
);
