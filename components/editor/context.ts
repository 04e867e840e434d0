import { createContext, use } from 'react';
import type { JsonPath } from '@/lib/catalog/lines';
import { findAtPath, setAtPath } from '@/lib/scenario/edits/paths';
import { assertDefined } from '@/lib/support/errors';
import type { Json, JsonObject } from '@/lib/support/json';
import type { EditorIssue, RecipeEditorState } from '@/lib/workspace/recipes/editor';
import type { DraftSession } from './session';
import type { EditorTab } from './tabs';

export interface ListedIssue extends EditorIssue {
  isMistake: boolean;
}

export interface DraftForm extends Pick<DraftSession, 'change' | 'run'> {
  editing: RecipeEditorState;
  value: JsonObject;
  issues: ListedIssue[];
  /** The part that was last asked for. Whatever folds it away opens. */
  revealed?: { path: JsonPath };
  reveal(path: JsonPath): void;
  openTab(tab: EditorTab): void;
}

export const DraftFormContext = createContext<DraftForm | undefined>(undefined);

export const useDraftForm = (): DraftForm => assertDefined(use(DraftFormContext), "the editor's form");

export const toPathKey = (path: JsonPath): string => JSON.stringify(path);

/** One part of the scenario, and a function that replaces it, or removes it if given nothing. */
export function useDraftPart(path: JsonPath): [Json | undefined, (next: Json | undefined) => void] {
  const { value, change } = useDraftForm();
  return [findAtPath(value, path), (next) => change((root) => setAtPath(root, path, next), toPathKey(path))];
}
