'use client';

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Search } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useTheme } from 'next-themes';
import { type ReactNode, useState } from 'react';
import { HARM_IDS, HARMS } from '@/lib/taxonomy/harms';
import type { CatalogueSearchResults } from '@/lib/workspace/catalogues/search';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { assertServerAnswered } from '../ui/fetch-from-server';
import { ErrorAlert } from '../ui/form';
import { buildHref } from '../ui/href';
import { KeyboardKey } from '../ui/kbd';
import { SearchPicker, type SearchPickerGroup } from '../ui/picker';
import { fetchAcrossRestarts } from '../ui/server-connection';
import { useShortcut } from '../ui/use-shortcut';
import { NAVIGATION_SCREENS } from './screens';
import { KeyboardShortcutsDialog } from './shortcuts';

export function useCatalogueSearch(
  catalogue: string | undefined,
  q: string,
): { found?: CatalogueSearchResults; isStale: boolean; fault?: string } {
  const { data, error, isPlaceholderData } = useQuery({
    queryKey: ['search', catalogue, q],
    queryFn: (): Promise<CatalogueSearchResults> =>
      fetchAcrossRestarts(() => fetch(buildHref('/api/search', { catalogue, q })))
        .then(assertServerAnswered)
        .then((response) => response.json()),
    retry: false,
    placeholderData: keepPreviousData,
  });
  return { found: data, isStale: !error && (isPlaceholderData || !data), fault: error?.message };
}

function CommandDialog({
  catalogue,
  onClose,
  onShortcuts,
}: {
  catalogue?: string;
  onClose(): void;
  onShortcuts(): void;
}): ReactNode {
  const router = useRouter();
  const { resolvedTheme, setTheme } = useTheme();
  const [text, setText] = useState('');
  const { found, isStale, fault } = useCatalogueSearch(catalogue, text);
  const to =
    (path: string, query = {}) =>
    () =>
      router.push(buildHref(path, { catalogue, ...query }));
  const matches = ({ label, hint = '' }: { label: string; hint?: string }): boolean =>
    `${label} ${hint}`.toLowerCase().includes(text.trim().toLowerCase());
  const commands = [
    ...NAVIGATION_SCREENS.map(({ label, path, group }) => ({ label: `Go to ${label}`, hint: group, choose: to(path) })),
    { label: 'Build a recipe', choose: to('/recipes/edit') },
    {
      label: `Switch to the ${resolvedTheme === 'dark' ? 'light' : 'dark'} theme`,
      choose: () => setTheme(resolvedTheme === 'dark' ? 'light' : 'dark'),
    },
    { label: 'Show the keyboard shortcuts', choose: onShortcuts },
  ];
  const groups: SearchPickerGroup[] = [
    { heading: 'Commands', items: commands.filter(matches) },
    {
      heading: 'Harms',
      items: HARM_IDS.map((harm) => ({ label: `${harm} ${HARMS[harm].name}`, choose: to('/', { harm }) })).filter(
        matches,
      ),
    },
    {
      heading: 'Saved recipes',
      items: (found?.recipes ?? []).map((name) => ({ label: name, choose: to('/recipes/edit', { saved: name }) })),
    },
    {
      heading: 'Services',
      items: (found?.services ?? []).map((service) => ({ label: service, choose: to('/', { service }) })),
    },
    {
      heading: 'Tools',
      items: (found?.tools ?? []).map(({ id, description }) => ({
        label: id,
        hint: description,
        choose: to('/', { tool: id }),
      })),
      more: found?.moreTools,
    },
  ];
  return (
    <Dialog title="Search and commands" onClose={onClose}>
      <SearchPicker
        label="Search for a tool, service, harm, recipe or command"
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

export function CommandPalette({ catalogue }: { catalogue?: string }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const [showsKeys, setShowsKeys] = useState(false);
  useShortcut('ctrl+k, meta+k', () => setOpen(!isOpen), { always: true });
  useShortcut('?', () => setShowsKeys(true));
  return (
    <>
      <Button
        aria-label="Search and commands"
        className="font-normal text-muted max-xl:px-2"
        onClick={() => setOpen(true)}
      >
        <Search />
        <span className="flex items-center gap-3 max-xl:hidden">
          Search <KeyboardKey>Ctrl K</KeyboardKey>
        </span>
      </Button>
      {isOpen && (
        <CommandDialog catalogue={catalogue} onClose={() => setOpen(false)} onShortcuts={() => setShowsKeys(true)} />
      )}
      {showsKeys && <KeyboardShortcutsDialog onClose={() => setShowsKeys(false)} />}
    </>
  );
}
