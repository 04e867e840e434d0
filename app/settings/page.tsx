import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { SettingsScreen } from '@/components/settings/settings-screen';
import { AppHeader } from '@/components/shell/header';
import { optionalTextParamSchema } from '@/components/ui/href';
import { getSharedWorkspace } from '@/lib/workspace/open';
import { loadWorkspaceSettings } from '@/lib/workspace/settings/settings';

export const metadata: Metadata = { title: 'Settings' };

export default async function SettingsPage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const { catalogue } = z.object({ catalogue: optionalTextParamSchema }).parse(await searchParams);
  return (
    <>
      <AppHeader active="settings" catalogue={catalogue} />
      <SettingsScreen settings={await loadWorkspaceSettings(await getSharedWorkspace())} />
    </>
  );
}
