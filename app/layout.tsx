import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { Providers } from '@/components/shell/providers';
import './globals.css';

export const metadata: Metadata = { title: { default: 'HarmFlow', template: '%s · HarmFlow' }, icons: '/icon.svg' };
export const dynamic = 'force-dynamic';

export default function RootLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <html lang="en" suppressHydrationWarning>
      <body className="flex h-dvh min-w-[60rem] flex-col">
        <Providers>{children}</Providers>
      </body>
    </html>
  );
}
