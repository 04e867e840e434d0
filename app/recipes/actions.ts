'use server';

import { z } from 'zod';
import type { Slot } from '@/lib/recipe/suggest';
import { parseInput } from '@/lib/support/errors';
import {
  type Address,
  addressSchema,
  checkedScenario,
  type Edit,
  type Edited,
  editDraft,
  editSchema,
  openDraft,
  type Saving,
  saveDraft,
  savingSchema,
} from '@/lib/workspace/recipes/drafts';
import { suggestionsFor } from '@/lib/workspace/recipes/editor';
import { launchScenario } from '@/lib/workspace/recipes/explore';
import { loadRecipes, runSaved } from '@/lib/workspace/recipes/library';
import { type Answer, answer, change, oneUpload, text } from '../answer';

const slotSchema = z.object({ at: z.int().min(0), replaces: z.boolean() });

export async function editAction(address: Address, edit: Edit): Promise<Answer<Edited>> {
  return answer((workspace) => editDraft(workspace, parseInput(addressSchema, address), parseInput(editSchema, edit)));
}

export async function suggestAction(
  address: Address,
  slot: Slot,
  query: string,
): Promise<Answer<Awaited<ReturnType<typeof suggestionsFor>>>> {
  return answer((workspace) =>
    suggestionsFor(workspace, parseInput(addressSchema, address), parseInput(slotSchema, slot), text(query)),
  );
}

export async function saveAction(address: Address, form: FormData, base?: Saving['base']): Promise<Answer<Saving>> {
  const field = (name: string): string => text(form.get(name) ?? '');
  return answer((workspace) => {
    const tags = [...new Set(field('tags').split(/\s*,\s*/))].filter(Boolean);
    const labels = {
      name: field('name'),
      note: field('note'),
      set: field('set') || undefined,
      tags,
      isCopy: form.has('copy'),
      base,
    };
    return saveDraft(workspace, parseInput(addressSchema, address), parseInput(savingSchema, labels));
  });
}

/** Answers with the names to ask about, if nothing was loaded because of them. */
export async function loadRecipesAction(
  catalogue: string,
  form: FormData,
  replaces: string[],
): Promise<Answer<string[]>> {
  return change(async (workspace) =>
    loadRecipes(workspace, text(catalogue), await oneUpload(form), parseInput(z.array(z.string()), replaces)),
  );
}

/** This and the next answer with the page that follows what they started. */
export async function runDraftAction(address: Address, target: string): Promise<Answer<string>> {
  return answer(async (workspace) => {
    const opened = await openDraft(workspace, parseInput(addressSchema, address));
    return `/runs/${await launchScenario(workspace, { versionId: opened.version.id, scenario: await checkedScenario(opened) }, text(target))}`;
  });
}

export async function runSavedAction(catalogue: string, names: string[], target: string): Promise<Answer<string>> {
  return answer(
    async (workspace) =>
      `/campaigns/${await runSaved(workspace, text(catalogue), parseInput(z.array(z.string()), names), text(target))}`,
  );
}
