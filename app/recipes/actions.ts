'use server';

import { z } from 'zod';
import type { Slot } from '@/lib/recipe/suggest';
import { parseInput } from '@/lib/support/errors';
import {
  type Address,
  addressSchema,
  checkedScenario,
  type Edit,
  editDraft,
  editSchema,
  openDraft,
  saveDraft,
  savingSchema,
} from '@/lib/workspace/drafts';
import { suggestionsFor } from '@/lib/workspace/editor';
import { launchScenario } from '@/lib/workspace/explore';
import { runSaved } from '@/lib/workspace/library';
import { type Answer, answer, text } from '../answer';

const slotSchema = z.object({ at: z.int().min(0), replaces: z.boolean() });

/** Answers with the next draft's id. */
export async function editAction(address: Address, edit: Edit): Promise<Answer<string>> {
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

/** Answers with the name that it was saved under. */
export async function saveAction(address: Address, form: FormData): Promise<Answer<string>> {
  const field = (name: string): string => text(form.get(name) ?? '');
  return answer((workspace) => {
    const tags = [...new Set(field('tags').split(/\s*,\s*/))].filter(Boolean);
    const labels = {
      name: field('name'),
      note: field('note'),
      set: field('set') || undefined,
      tags,
      isCopy: form.has('copy'),
    };
    return saveDraft(workspace, parseInput(addressSchema, address), parseInput(savingSchema, labels));
  });
}

/** This and the next answer with the page that follows what they started. */
export async function runDraftAction(address: Address, target: string): Promise<Answer<string>> {
  return answer(async (workspace) => {
    const opened = await openDraft(workspace, parseInput(addressSchema, address));
    return `/runs/${await launchScenario(workspace, { versionId: opened.version.id, scenario: checkedScenario(opened) }, text(target))}`;
  });
}

export async function runSavedAction(catalogue: string, names: string[], target: string): Promise<Answer<string>> {
  return answer(
    async (workspace) =>
      `/campaigns/${await runSaved(workspace, text(catalogue), parseInput(z.array(z.string()), names), text(target))}`,
  );
}
