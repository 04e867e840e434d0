'use client';

import { Download, Redo2, Undo2 } from 'lucide-react';
import { useSearchParams } from 'next/navigation';
import { type ReactNode, useEffect, useMemo, useRef, useState, useSyncExternalStore } from 'react';
import { runRecipeDraftAction } from '@/app/recipes/actions';
import type { JsonPath } from '@/lib/catalog/lines';
import { toText } from '@/lib/scenario/edits/paths';
import type { RecipeEditorState } from '@/lib/workspace/recipes/editor';
import type { SelectableTarget } from '@/lib/workspace/settings/isolation';
import { ExportRecipesDialog } from '../recipes/export-dialog';
import { StartRunControl } from '../targets/run-control';
import { Badge, Spinner } from '../ui/badge';
import { Button, IconButton } from '../ui/button';
import { ErrorAlert } from '../ui/form';
import { useShortcut } from '../ui/use-shortcut';
import { ScenarioCheckPanel } from './check-panel';
import { DraftFormContext, type ListedIssue } from './context';
import { focusDraftPart } from './fields/anchor';
import { writeEditorTab } from './history';
import { SaveRecipeDialog } from './save-dialog';
import { DraftSession, type DraftSnapshot, EMPTY_DRAFT_SNAPSHOT } from './session';
import { EditorLoadingNote, EditorTabContent } from './tab-content';
import { EDITOR_TABS, type EditorTab, findTabForPath, isEditorTab } from './tabs';

const SAVE_STATE_LABELS = { new: 'Not saved', changed: 'Changed', saved: 'Saved' };

/**
 * Undo can reach a draft from before the latest save. Such a draft takes that save's labels and base, and is marked as
 * changed.
 */
function applyLatestSave(editing: RecipeEditorState, { lastSave, pending }: DraftSnapshot): RecipeEditorState {
  if (lastSave && lastSave.base.digest !== editing.base?.digest) {
    const recipe = { ...editing.recipe, set: undefined, ...lastSave.labels };
    return { ...editing, recipe, base: lastSave.base, state: 'changed' };
  }
  return editing.base && pending.some((kind) => kind !== 'load') ? { ...editing, state: 'changed' } : editing;
}

interface Props {
  session: DraftSession;
  snapshot: DraftSnapshot;
  editing: RecipeEditorState;
}

function EditorToolbar({ session, snapshot, editing: given }: Props): ReactNode {
  const editing = applyLatestSave(given, snapshot);
  const [dialog, setDialog] = useState<'save' | 'export'>();
  const open = async (name: typeof dialog): Promise<void> => setDialog((await session.settle()) ? name : undefined);
  const close = (): void => setDialog(undefined);
  useShortcut('ctrl+z, meta+z', session.undo);
  useShortcut('ctrl+shift+z, meta+shift+z', session.redo);
  useShortcut(
    'ctrl+s, meta+s',
    ({ target }) => {
      // A name takes effect when its field is left.
      if (target instanceof HTMLElement && !dialog) target.blur();
      void open('save');
    },
    { always: true },
  );
  return (
    <div className="col-span-2 flex h-11 items-center gap-2 border-b bg-panel pr-3 pl-4">
      <h1 className="truncate font-semibold text-sm">{toText(snapshot.value?.name).trim() || editing.recipe.name}</h1>
      <Badge>{SAVE_STATE_LABELS[editing.state]}</Badge>
      <span className="flex-1">{snapshot.pending.length > 0 && !snapshot.error && <Spinner />}</span>
      <IconButton label="Undo" disabled={!snapshot.canUndo} onClick={session.undo}>
        <Undo2 />
      </IconButton>
      <IconButton label="Redo" disabled={!snapshot.canRedo} onClick={session.redo}>
        <Redo2 />
      </IconButton>
      <Button onClick={() => open('export')}>
        <Download /> Export
      </Button>
      <Button onClick={() => open('save')}>Save</Button>
      {dialog === 'save' && (
        <SaveRecipeDialog address={session.locator} editing={editing} onDone={session.markSaved} onClose={close} />
      )}
      {dialog === 'export' && (
        <ExportRecipesDialog
          title="Export the scenario as it is now"
          query={Object.entries({ ...session.locator, editing: '1' })}
          hasMistakes={editing.mistakes.length > 0}
          onClose={close}
        />
      )}
    </div>
  );
}

function EditorTabs({
  tab,
  issues,
  onOpen,
}: {
  tab: EditorTab;
  issues: ListedIssue[];
  onOpen(tab: EditorTab): void;
}): ReactNode {
  return (
    <nav aria-label="Parts of the scenario" className="flex shrink-0 gap-1 overflow-x-auto border-b bg-panel px-2">
      {Object.entries(EDITOR_TABS).map(([id, label]) => {
        const [issue] = issues.filter(({ path, line }) => findTabForPath(path, line !== undefined) === id);
        return (
          <button
            key={id}
            type="button"
            aria-current={id === tab ? 'true' : undefined}
            title={issue && (issue.isMistake ? 'It has a mistake' : 'There is advice on it')}
            onClick={() => onOpen(id as EditorTab)}
            className="relative h-10 whitespace-nowrap border-transparent border-b-2 px-3 font-medium text-muted hover:text-ink aria-[current]:border-ink aria-[current]:text-ink"
          >
            {label}
            {issue && (
              <span
                className={`absolute top-2.5 right-1 size-1.5 rounded-full ${issue.isMistake ? 'bg-harm' : 'bg-caution'}`}
              />
            )}
          </button>
        );
      })}
    </nav>
  );
}

function LoadedEditor({ targets, ...props }: Props & { targets: SelectableTarget[] }): ReactNode {
  const { session, snapshot, editing } = props;
  const query = useSearchParams();
  const named = query.get('tab');
  const [usual] = useState<EditorTab>(() => {
    if (!editing.value) return editing.yaml === undefined ? 'path' : 'yaml';
    return editing.author !== 'analyst' && editing.recipe.harm ? 'path' : 'user';
  });
  // A click shows its tab at once, and the URL follows.
  const [shown, setShown] = useState({ named, tab: isEditorTab(named) ? named : usual });
  if (shown.named !== named) setShown({ named, tab: isEditorTab(named) ? named : usual });
  const { tab } = shown;
  const [revealed, setRevealed] = useState<{ path: JsonPath }>();
  const [line, setLine] = useState<{ line: number }>();
  const content = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (revealed && content.current) focusDraftPart(content.current, revealed.path);
  }, [revealed]);
  const issues = useMemo(
    () => [
      ...editing.mistakes.map((issue) => ({ ...issue, isMistake: true })),
      ...editing.advice.map((issue) => ({ ...issue, isMistake: false })),
    ],
    [editing],
  );

  function openTab(next: EditorTab, path?: JsonPath, at?: number): void {
    setShown({ named, tab: next });
    setRevealed(path && { path });
    setLine(at === undefined ? undefined : { line: at });
    if (next === tab) return;
    writeEditorTab(next);
    void session.settle();
  }
  function openIssue({ path, line: at }: ListedIssue, as: 'field' | 'line'): void {
    const isForText = at !== undefined && (as === 'line' || tab === 'yaml' || !snapshot.value);
    openTab(isForText ? 'yaml' : findTabForPath(path, at !== undefined), path, at);
  }
  const form = {
    ...{ editing, issues, revealed, change: session.change, run: session.run },
    value: snapshot.value ?? {},
    openTab: (next: EditorTab) => openTab(next),
    reveal: (path: JsonPath) => openTab(findTabForPath(path, true), path),
  };
  return (
    <DraftFormContext value={form}>
      <EditorToolbar {...props} />
      <div ref={content} className="flex min-h-0 min-w-0 flex-col">
        <EditorTabs {...{ tab, issues }} onOpen={form.openTab} />
        <SessionError {...{ session, snapshot }} />
        <EditorTabContent {...{ tab, session, snapshot, line }} />
      </div>
      <aside aria-label="Check and run" className="flex min-h-0 flex-col border-l bg-panel">
        <ScenarioCheckPanel
          issues={issues}
          hasPlans={Boolean(editing.trials.safe && editing.trials.harmful)}
          onOpen={openIssue}
        />
        <fieldset disabled={editing.mistakes.length > 0} className="min-w-0 border-t p-3">
          <StartRunControl
            targets={targets}
            start={async (target, withoutHazard) =>
              (await session.settle())
                ? runRecipeDraftAction(session.locator, target, withoutHazard)
                : { error: 'Your last edits are not stored yet.' }
            }
          />
        </fieldset>
      </aside>
    </DraftFormContext>
  );
}

function SessionError({ session, snapshot: { error, pending } }: Omit<Props, 'editing'>): ReactNode {
  const isTyped = pending.includes('form') || pending.includes('yaml');
  return (
    error && (
      <div className="flex items-center gap-2 p-3 pb-0 *:first:flex-1">
        <ErrorAlert text={isTyped ? `${error}\nWhat you typed is kept in this tab.` : error} />
        {pending.length > 0 && <Button onClick={session.settle}>Try again</Button>}
      </div>
    )
  );
}

export function RecipeEditor({ targets }: { targets: SelectableTarget[] }): ReactNode {
  const [session] = useState(() => new DraftSession());
  const snapshot = useSyncExternalStore(session.subscribe, session.getSnapshot, () => EMPTY_DRAFT_SNAPSHOT);
  const search = useSearchParams().toString();
  // biome-ignore lint/correctness/useExhaustiveDependencies: the session reads the URL itself
  useEffect(() => session.followUrl(), [session, search]);
  useEffect(() => {
    // While a server action is under way the router has not seen the last edit's URL, and Back then changes nothing for it.
    const { pathname } = window.location;
    const follow = (): unknown => window.location.pathname === pathname && session.followUrl();
    window.addEventListener('popstate', follow);
    return () => {
      window.removeEventListener('popstate', follow);
      session.leave();
    };
  }, [session]);
  const { editing, pending, error } = snapshot;
  return (
    <main
      aria-busy={pending.length > 0 && !error}
      className="grid min-h-0 flex-1 grid-cols-[minmax(0,1fr)_17rem] grid-rows-[auto_minmax(0,1fr)] xl:grid-cols-[minmax(0,1fr)_20rem]"
    >
      {editing ? (
        <LoadedEditor {...{ session, snapshot, editing, targets }} />
      ) : (
        <div className="col-span-2 row-span-2 flex flex-col">
          {error ? <SessionError {...{ session, snapshot }} /> : <EditorLoadingNote />}
        </div>
      )}
    </main>
  );
}
