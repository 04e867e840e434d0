import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { SideBySide } from '@/components/campaigns/side-by-side';
import { Header } from '@/components/shell/header';
import { optionalText } from '@/components/ui/href';
import { sideOf } from '@/lib/workspace/campaigns/campaign-view';
import { sharedWorkspace } from '@/lib/workspace/open';

export const metadata: Metadata = { title: 'Compare campaigns' };

const querySchema = z.object({ a: optionalText, aTarget: optionalText, b: optionalText, bTarget: optionalText });

export default async function ComparePage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const query = querySchema.parse(await searchParams);
  const workspace = await sharedWorkspace();
  const a = (await sideOf(workspace, query.a ?? '', query.aTarget)) ?? notFound();
  const b = (await sideOf(workspace, query.b ?? '', query.bTarget)) ?? notFound();
  return (
    <>
      <Header active="campaigns" catalogue={a.campaign.version.catalogue} />
      <SideBySide sides={[a, b]} />
    </>
  );
}
