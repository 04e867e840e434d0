import type { Metadata } from 'next';
import { headers } from 'next/headers';
import type { ReactNode } from 'react';
import { AppProviders } from '@/components/shell/providers';
import { isAccessTokenSet } from '@/lib/access/access-token';
import './globals.css';

export const metadata: Metadata = { title: { default: 'HarmFlow', template: '%s · HarmFlow' }, icons: '/icon.svg' };
export const dynamic = 'force-dynamic';

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const nonce = (await headers()).get('x-nonce') ?? undefined;
  return (
    <html lang="en" suppressHydrationWarning>
      <body className="flex h-dvh min-w-[60rem] flex-col has-data-fits-phone:min-w-0">
        <AppProviders nonce={nonce} isLocked={isAccessTokenSet()}>
          {children}
        </AppProviders>
      </body>
    </html>
  );
}
