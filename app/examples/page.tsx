import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { ExamplesScreen } from '@/components/examples/examples-screen';
import { AppHeader } from '@/components/shell/header';
import { optionalTextParamSchema } from '@/components/ui/href';

export const metadata: Metadata = { title: 'Examples' };

export default async function ExamplesPage({
  searchParams,
}: {
  searchParams: Promise<{ catalogue?: unknown }>;
}): Promise<ReactNode> {
  return (
    <>
      <AppHeader active="examples" catalogue={optionalTextParamSchema.parse((await searchParams).catalogue)} />
      <ExamplesScreen />
    </>
  );
}
