import type { ReactNode } from 'react';
import { recentFault } from '@/lib/support/storage-faults';
import { Fault } from '../ui/form';

/** Says why work in the background stands still, which the database cannot record when it is the cause. */
export const StorageNotice = (): ReactNode => (
  <div className="px-6 pt-4 empty:hidden">
    <Fault text={recentFault()} />
  </div>
);
