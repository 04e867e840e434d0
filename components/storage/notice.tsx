import type { ReactNode } from 'react';
import { findRecentStorageFault } from '@/lib/support/storage-faults';
import { ErrorAlert } from '../ui/form';

/**
 * Shows the recent database error that stalled background work. Such an error cannot be recorded in the database
 * itself.
 */
export const StorageErrorNotice = (): ReactNode => (
  <div className="px-6 pt-4 empty:hidden">
    <ErrorAlert text={findRecentStorageFault()} />
  </div>
);
