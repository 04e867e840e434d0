import type { ReactNode } from 'react';

const format = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });

export const formatTime = (time: Date | string): string => format.format(new Date(time));

/** The browser's time zone may not be the server's. */
export const Time = ({ at }: { at: string }): ReactNode => (
  <time dateTime={at} suppressHydrationWarning>
    {formatTime(at)}
  </time>
);
