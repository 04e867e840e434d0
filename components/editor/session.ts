import { isEqual } from 'es-toolkit';
import { editRecipeDraftAction, loadRecipeEditorAction } from '@/app/recipes/actions';
import { getErrorMessage } from '@/lib/support/errors';
import type { JsonObject } from '@/lib/support/json';
import type { DraftLocator, DraftSaveResult } from '@/lib/workspace/recipes/drafts';
import type { RecipeEditorState } from '@/lib/workspace/recipes/editor';
import type { RecipeEdit } from '@/lib/workspace/recipes/edits';
import { unwrapServerAction } from '../ui/use-server-action';
import { buildUnsavedEditsKey, readSessionStorage, writeSessionStorage } from '../ui/use-session-storage';
import { type EditorAddress, readEditorAddress, writeEditorAddress } from './history';

export type DraftChange = (value: JsonObject) => JsonObject;

type Task =
  | { kind: 'load' }
  | { kind: 'command'; edit: RecipeEdit }
  // A form's changes are kept as functions, so that they can be made again on top of a rename that was under way.
  | { kind: 'form'; changes: DraftChange[]; field?: string }
  | { kind: 'yaml'; text: string; field: 'yaml' };

export interface DraftSnapshot {
  /** The server's answer for the last edit that it has stored. */
  editing?: RecipeEditorState;
  /** What the forms and the YAML view show, with all that has been typed. */
  value?: JsonObject;
  yaml?: string;
  /** The kinds of work that the server has yet to answer. */
  pending: Task['kind'][];
  error?: string;
  /** This tab's latest save. Undo can go back to drafts from before it. */
  lastSave?: DraftSaveResult;
  canUndo: boolean;
  canRedo: boolean;
}

export const EMPTY_DRAFT_SNAPSHOT: DraftSnapshot = { pending: ['load'], canUndo: false, canRedo: false };

const SEND_DELAY_MS = 350;
// Typing in one field is one step of undo, until it pauses for this long.
const UNDO_PAUSE_MS = 5000;

const applyChanges = (value: JsonObject, changes: readonly DraftChange[]): JsonObject =>
  changes.reduce((next, change) => change(next), value);

const getUnsentKey = ({ locator }: EditorAddress): string => buildUnsavedEditsKey('draft', JSON.stringify(locator));

/**
 * Shows each edit at once, and stores them on the server one after another. What the server does not have yet is kept
 * in the tab's storage, so that a reload loses nothing.
 */
export class DraftSession {
  private snapshot = EMPTY_DRAFT_SNAPSHOT;
  private readonly listeners = new Set<() => void>();
  private address?: EditorAddress;
  private lastDepth = 0;
  /** Replaced whenever the URL names another draft, which is how a late answer knows that it is not wanted. */
  private queue: Task[] = [];
  private sending?: { task: Task; done: Promise<void> };
  private timer?: ReturnType<typeof setTimeout>;
  private storedValue?: JsonObject;
  private lastTyping?: { field: string; at: number };

  readonly getSnapshot = (): DraftSnapshot => this.snapshot;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  /** Names the version on screen, even if another tab has since saved a different recipe under the same name. */
  get locator(): DraftLocator {
    const locator = this.address?.locator ?? {};
    return locator.draft ? locator : { ...locator, digest: this.snapshot.editing?.base?.digest };
  }

  /** Loads the draft that the URL names, unless that is the one on screen. */
  followUrl(): void {
    const next = readEditorAddress();
    if (isEqual(next.locator, this.address?.locator)) return;
    if (next.history !== this.address?.history || !next.history) this.lastDepth = next.depth;
    this.leave();
    this.address = next;
    const unsent = readSessionStorage<RecipeEdit>(getUnsentKey(next));
    this.queue = [{ kind: 'load' }];
    if (unsent?.kind === 'form') this.queue.push({ kind: 'form', changes: [() => unsent.value] });
    if (unsent?.kind === 'yaml') this.queue.push({ ...unsent, field: 'yaml' });
    this.publish({ error: undefined, lastSave: readSessionStorage(`recipe:${next.history}`) });
    this.sendNext();
  }

  /** What was typed on the way out goes into the draft that Back returns to. */
  leave(): void {
    const { address } = this;
    const unsent = address && this.queue[0]?.kind !== 'load' && readSessionStorage<RecipeEdit>(getUnsentKey(address));
    if (unsent && address.locator.draft)
      unwrapServerAction(editRecipeDraftAction(address.locator, unsent, true)).then(
        () => writeSessionStorage(getUnsentKey(address), undefined),
        // It is still in the tab's storage, and is sent again when the draft is next opened.
        () => undefined,
      );
    clearTimeout(this.timer);
    [this.address, this.queue, this.sending, this.timer, this.lastTyping] = [
      undefined,
      [],
      undefined,
      undefined,
      undefined,
    ];
  }

  /** `field` names what is being typed in. A change without one is a step of undo by itself. */
  readonly change = (change: DraftChange, field?: string): void => {
    const last = this.findOpenTask();
    if (last?.kind === 'form' && ((field && last.field === field) || this.snapshot.error)) last.changes.push(change);
    else this.queue.push({ kind: 'form', changes: [change], field });
    this.publish({ value: change(this.snapshot.value ?? {}) });
    this.sendSoon();
  };

  readonly typeYaml = (text: string): void => {
    const last = this.findOpenTask();
    if (last?.kind === 'yaml') last.text = text;
    else this.queue.push({ kind: 'yaml', text, field: 'yaml' });
    this.publish({ yaml: text });
    this.sendSoon();
  };

  readonly run = (edit: RecipeEdit): void => {
    // New steps are worked out from those on screen, which an edit or an undo under way is about to replace.
    if (edit.kind === 'steps' && this.queue.some(({ kind }) => kind === 'command' || kind === 'load')) return;
    this.queue.push({ kind: 'command', edit });
    this.publish({});
    void this.settle();
  };

  /** Sends all that is waiting. Resolves to whether the server now has it. */
  readonly settle = async (): Promise<boolean> => {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.sendNext();
    while (this.sending) await this.sending.done;
    return this.queue.length === 0;
  };

  readonly undo = async (): Promise<void> => {
    // A link opened in a new tab has an edit count, but no browser history to go back through.
    if (!(await this.settle())) return;
    const depth = this.address?.depth ?? 0;
    if (depth > 0 && window.history.length > depth) window.history.back();
  };

  readonly redo = (): void => {
    if (this.snapshot.canRedo) window.history.forward();
  };

  readonly markSaved = (saving: DraftSaveResult): void => {
    const address = this.moveTo(saving.draft, 0);
    writeSessionStorage(`recipe:${address.history}`, saving);
    this.lastTyping = undefined;
    this.queue.unshift({ kind: 'load' });
    this.publish({ lastSave: saving });
    this.sendNext();
  };

  private findOpenTask(): Task | undefined {
    const last = this.queue.at(-1);
    return last === this.sending?.task ? undefined : last;
  }

  private publish(changed: Partial<DraftSnapshot>): void {
    const pending = this.queue.map(({ kind }) => kind);
    const depth = this.address?.depth ?? 0;
    const hasEdits = pending.some((kind) => kind !== 'load');
    const [canUndo, canRedo] = [depth > 0 || hasEdits, depth < this.lastDepth && !hasEdits];
    this.snapshot = { ...this.snapshot, ...changed, pending, canUndo, canRedo };
    if (this.address && !pending.includes('load')) writeSessionStorage(getUnsentKey(this.address), this.findUnsent());
    for (const listener of this.listeners) listener();
  }

  private findUnsent(): RecipeEdit | undefined {
    const last = this.queue.findLast(({ kind }) => kind === 'form' || kind === 'yaml');
    if (last?.kind === 'yaml') return { kind: 'yaml', text: last.text };
    return last && { kind: 'form', value: this.snapshot.value ?? {} };
  }

  private moveTo(draft: string, steps: 0 | 1): EditorAddress {
    const before = this.address ?? readEditorAddress();
    writeSessionStorage(getUnsentKey(before), undefined);
    this.address = {
      locator: { ...(before.locator.catalogue !== undefined && { catalogue: before.locator.catalogue }), draft },
      history: before.history ?? Math.random().toString(36).slice(2, 10),
      depth: before.depth + steps,
    };
    if (steps > 0) this.lastDepth = this.address.depth;
    writeEditorAddress(this.address, steps > 0 ? 'pushState' : 'replaceState');
    return this.address;
  }

  private sendSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(this.settle, SEND_DELAY_MS);
  }

  private sendNext(): void {
    const { queue } = this;
    const [task] = queue;
    if (!task || this.sending || (this.timer && queue.length === 1 && 'field' in task)) return;
    const done = this.send(task, queue).then(
      (editing) => queue === this.queue && this.finish(editing),
      (error) => queue === this.queue && this.fail(task, getErrorMessage(error)),
    );
    this.sending = { task, done: done.then(() => undefined) };
  }

  private async send(task: Task, queue: Task[]): Promise<RecipeEditorState> {
    if (task.kind === 'load') return unwrapServerAction(loadRecipeEditorAction(this.address?.locator ?? {}));
    const edit: RecipeEdit =
      task.kind === 'form'
        ? { kind: 'form', value: applyChanges(this.storedValue ?? {}, task.changes) }
        : task.kind === 'yaml'
          ? { kind: 'yaml', text: task.text }
          : task.edit;
    const field = task.kind === 'command' ? undefined : task.field;
    const amends = !!field && this.lastTyping?.field === field && Date.now() - this.lastTyping.at < UNDO_PAUSE_MS;
    const { from, draft, editing } = await unwrapServerAction(editRecipeDraftAction(this.locator, edit, amends));
    // The browser has the new URL before React has heard of it.
    if (queue === this.queue && !isEqual(readEditorAddress().locator, this.address?.locator)) this.leave();
    if (queue !== this.queue) return editing;
    // A later save changes what a recipe's name refers to, so the first entry is rewritten to name its draft instead.
    if (!this.address?.history) this.moveTo(from, 0);
    if (draft !== from) this.moveTo(draft, 1);
    this.lastTyping = field ? { field, at: Date.now() } : undefined;
    // The server's copy is tidied, which would take away a space that has just been typed.
    return edit.kind === 'form' ? { ...editing, value: edit.value } : editing;
  }

  private finish(editing: RecipeEditorState): void {
    this.queue.shift();
    this.sending = undefined;
    this.storedValue = editing.value;
    const changes = this.queue.flatMap((task) => (task.kind === 'form' ? task.changes : []));
    const typed = this.queue.findLast((task) => task.kind === 'yaml');
    const value = changes.length > 0 ? applyChanges(editing.value ?? {}, changes) : editing.value;
    this.publish({ editing, value, yaml: typed?.text ?? editing.yaml, error: undefined });
    this.sendNext();
  }

  /** Typed work stays in the queue, to be sent again. A command that was refused is dropped. */
  private fail(task: Task, error: string): void {
    this.sending = undefined;
    if (task.kind === 'command') this.queue.shift();
    this.publish({ error });
    if (task.kind === 'command') this.sendNext();
  }
}
