import { editRecipeDraft, loadDraftForEditing, saveDraftToLibrary } from '../workspace/recipes/drafts';
import { buildRecipeEditorState } from '../workspace/recipes/editor';

export const BILLING_RECIPE = { saved: 'The billing case' };

/** Drives the editor's use cases as its page does. `current` is from `setUpWorkspacePerTest`. */
export function createEditorDriver(current) {
  const show = async (address) => buildRecipeEditorState(await loadDraftForEditing(current.workspace, address));
  const edit = async (address, change, options?) => ({
    catalogue: address.catalogue,
    draft: (await editRecipeDraft(current.workspace, address, change, options)).draft,
  });
  return {
    show,
    edit,
    /** Replaces some top-level keys, as a form would. */
    fill: async (address, parts) =>
      edit(address, { kind: 'form', value: { ...(await show(address)).value, ...parts } }),
    save: (address, name, rest = {}) =>
      saveDraftToLibrary(current.workspace, address, { name, note: '', tags: [], isCopy: false, ...rest }),
  };
}
