import type { ReactNode } from 'react';
import { CannotOpenPage } from '@/components/shell/cannot-open';

export default function NotFound(): ReactNode {
  return (
    <CannotOpenPage
      title="Nothing is here"
      text="What the link names may have been deleted, or be in another HarmFlow's data."
      link={{ href: '/', label: 'Back to the graph' }}
    />
  );
}
