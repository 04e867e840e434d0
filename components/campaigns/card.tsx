import Link from 'next/link';
import type { ComponentProps, ReactNode } from 'react';
import { CARD_CLASSES, TitledSection } from '../ui/section';

export const TitledCard = (props: ComponentProps<typeof TitledSection>): ReactNode => (
  <div className={`${CARD_CLASSES} min-w-0`}>
    <TitledSection {...props} />
  </div>
);

/** A link from a number or a name to its details, such as the runs behind a rate. */
export const UnderlinedLink = ({ href, children }: { href: string; children: ReactNode }): ReactNode => (
  <Link
    href={href}
    prefetch={false}
    className="tabular-nums underline decoration-line underline-offset-4 hover:decoration-ink"
  >
    {children}
  </Link>
);
