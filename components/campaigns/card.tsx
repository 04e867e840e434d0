import Link from 'next/link';
import type { ComponentProps, ReactNode } from 'react';
import { cardStyle, Section } from '../ui/section';

export const Card = (props: ComponentProps<typeof Section>): ReactNode => (
  <div className={`${cardStyle} min-w-0`}>
    <Section {...props} />
  </div>
);

/** A number that opens its runs. */
export const Figure = ({ href, children }: { href: string; children: ReactNode }): ReactNode => (
  <Link
    href={href}
    prefetch={false}
    className="tabular-nums underline decoration-line underline-offset-4 hover:decoration-ink"
  >
    {children}
  </Link>
);
