import { setTimeout as sleep } from 'node:timers/promises';
import type { ReactNode } from 'react';
import { AppHeader } from '@/components/shell/header';
import type { ScreenId } from '@/components/shell/screens';
import { PageAutoRefresh } from '@/components/ui/auto-refresh';
import { WorkProgressScreen } from '@/components/ui/work-progress';
import { storeCatalogueAnalysis } from '@/lib/workspace/catalogues/analysis';
import { loadCatalogueGraph } from '@/lib/workspace/catalogues/catalogues';
import type { PageCatalogueContext } from './opened';

const PATIENCE_MS = 1500;

/** While a large catalogue is still being analysed, the screen that shows how far that has got. Otherwise nothing. */
export async function renderAnalysisWait(
  { workspace, version }: Omit<PageCatalogueContext, 'all'>,
  screen: ScreenId,
): Promise<ReactNode> {
  const isLoaded = await Promise.race([
    loadCatalogueGraph(workspace, version.id).then(() => true),
    sleep(PATIENCE_MS, false),
  ]);
  const tasks = workspace.taskProcess?.listProgress() ?? [];
  if (isLoaded || !tasks.some(({ label }) => label === storeCatalogueAnalysis.label)) return undefined;
  return (
    <>
      <AppHeader active={screen} catalogue={version.catalogue} />
      <main className="flex flex-1">
        <WorkProgressScreen text={`Opening ${version.name}`} />
      </main>
      <PageAutoRefresh />
    </>
  );
}
