import type { InputFile } from '../../catalog/import';
import type { CatalogueVersion } from '../../catalog/version';
import { defineHeavyTask } from '../background/task';
import type { Workspace } from '../workspace';
import { applyServiceImport, planServiceImport, type ServiceImportChoice, type ServiceImportPlan } from './import-plan';
import { importServicesFromWebForm, type McpServerImportFields } from './servers';

/** What the import dialog sends, at both of its steps. */
export interface WebImport {
  files: InputFile[];
  fields: McpServerImportFields;
  /** The catalogue's. */
  name: string;
}

export const planWebImport = defineHeavyTask(
  'Reading the tools',
  async (workspace: Workspace, { files, fields, name }: WebImport): Promise<ServiceImportPlan> =>
    planServiceImport(workspace, await importServicesFromWebForm(workspace, files, fields), name),
);

export const applyWebImport = defineHeavyTask(
  'Importing the tools',
  async (
    workspace: Workspace,
    { files, fields, name }: WebImport,
    decision: { stamp: string; choices: ServiceImportChoice[] },
  ): Promise<CatalogueVersion> =>
    applyServiceImport(workspace, await importServicesFromWebForm(workspace, files, fields), name, decision),
);
