import type { ReactNode } from 'react';
import { Spinner } from './badge';

export const LoadingMessage = ({ text }: { text: ReactNode }): ReactNode => (
  <p role="status" className="flex flex-1 items-center justify-center gap-2 text-muted">
    <Spinner /> {text}
  </p>
);
