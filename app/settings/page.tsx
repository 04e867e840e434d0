import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { SettingsScreen } from '@/components/settings/settings-screen';
import { Header } from '@/components/shell/header';
import { optionalText } from '@/components/ui/href';
import { sharedWorkspace } from '@/lib/workspace/open';
import { settingsOf } from '@/lib/workspace/settings/settings';

export const metadata: Metadata = { title: 'Settings' };

export default async function SettingsPage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const { catalogue } = z.object({ catalogue: optionalText }).parse(await searchParams);
  return (
    <>
      <Header active="settings" catalogue={catalogue} />
      <SettingsScreen settings={await settingsOf(await sharedWorkspace())} />
    </>
  );
}
