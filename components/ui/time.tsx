import type { ReactNode } from 'react';

const dateTimeFormat = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });

export const formatDateTime = (time: Date | string): string => dateTimeFormat.format(new Date(time));

/** The hydration warning is suppressed because the browser's time zone may differ from the server's. */
export const LocalDateTime = ({ at }: { at: string }): ReactNode => (
  <time dateTime={at} suppressHydrationWarning>
    {formatDateTime(at)}
  </time>
);
