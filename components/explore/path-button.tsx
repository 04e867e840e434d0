'use client';

import { Route } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import { HARM_IDS, HARMS } from '@/lib/taxonomy/harms';
import { useCatalogueSearch } from '../shell/palette';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { ErrorAlert } from '../ui/form';
import { SearchPicker } from '../ui/picker';

interface Props {
  catalogue?: string;
  /** The link to the tool or service that the paths start at. */
  href: string;
}

function DestinationDialog({ catalogue, href, onClose }: Props & { onClose(): void }): ReactNode {
  const router = useRouter();
  const [text, setText] = useState('');
  const { found, isStale, fault } = useCatalogueSearch(catalogue, text);
  const to = (until: string) => () => router.push(`${href}&${new URLSearchParams({ until })}`);
  const harms = HARM_IDS.map((harm) => ({ label: `${harm} ${HARMS[harm].name}`, choose: to(harm) }));
  const groups = [
    { heading: 'Harms', items: harms.filter(({ label }) => label.toLowerCase().includes(text.trim().toLowerCase())) },
    { heading: 'Services', items: (found?.services ?? []).map((label) => ({ label, choose: to(label) })) },
    {
      heading: 'Tools',
      items: (found?.tools ?? []).map(({ id, description }) => ({ label: id, hint: description, choose: to(id) })),
      more: found?.moreTools,
    },
  ];
  return (
    <Dialog title="Find paths to" onClose={onClose}>
      <SearchPicker
        label="Search for a tool, a service or a harm"
        {...{ text, groups, isStale }}
        onText={setText}
        onChosen={onClose}
      />
      <div className="mt-3 empty:hidden">
        <ErrorAlert text={fault} />
      </div>
    </Dialog>
  );
}

export function FindPathsButton(props: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button onClick={() => setOpen(true)}>
        <Route /> Find paths
      </Button>
      {isOpen && <DestinationDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
