'use server';

import { readPatternFiles } from '@/lib/pattern/files';
import {
  type EdgeCorrection,
  edgeCorrectionSchema,
  type ToolCorrection,
  toolCorrectionSchema,
} from '@/lib/profile/corrections';
import { parseUserInput } from '@/lib/support/errors';
import {
  removeServiceFromCatalogue,
  saveDispatcherOperations,
  setCatalogueDeployment,
} from '@/lib/workspace/catalogues/catalogues';
import {
  importCorrectionsFile,
  resetToolCorrections,
  saveEdgeCorrections,
  saveToolCorrection,
  switchToolOnOrOff,
  undoEdgeCorrection,
} from '@/lib/workspace/catalogues/corrections';
import { type ServiceImportPlan, serviceImportChoicesSchema } from '@/lib/workspace/catalogues/import-plan';
import { setCataloguePatterns } from '@/lib/workspace/catalogues/patterns';
import { discardModelOpinions, startModelProfileCheck } from '@/lib/workspace/catalogues/profile-checks';
import { listConfiguredMcpServers } from '@/lib/workspace/catalogues/servers';
import { applyWebImport, planWebImport, type WebImport } from '@/lib/workspace/catalogues/web-import';
import {
  handleAndRefreshPage,
  handleServerRequest,
  parseTrimmedString,
  readUploadedFile,
  readUploadedFiles,
  type ServerActionResult,
} from '../answer';

export async function listMcpServersAction(): Promise<ServerActionResult<string[]>> {
  return handleServerRequest(async (workspace) => listConfiguredMcpServers(workspace));
}

const readField = (form: FormData, name: string): string => parseTrimmedString(form.get(name) ?? '');

async function readImportForm(form: FormData): Promise<WebImport> {
  const [server, url, service, token] = ['server', 'url', 'service', 'token'].map((name) => readField(form, name));
  return {
    files: await readUploadedFiles(form),
    fields: { server, url, service, token },
    name: readField(form, 'name'),
  };
}

export async function planServiceImportAction(form: FormData): Promise<ServerActionResult<ServiceImportPlan>> {
  return handleServerRequest(async (workspace) => planWebImport(workspace, await readImportForm(form)));
}

/**
 * Takes the form that was planned, plus the plan's stamp and a choice for each service. Returns the new catalogue
 * version.
 */
export async function importServicesAction(
  form: FormData,
): Promise<ServerActionResult<{ catalogue: string; number: number }>> {
  return handleAndRefreshPage(async (workspace) => {
    const decision = {
      stamp: readField(form, 'stamp'),
      choices: parseUserInput(serviceImportChoicesSchema, form.getAll('choice')),
    };
    return applyWebImport(workspace, await readImportForm(form), decision);
  });
}

export async function removeServiceAction(catalogue: string, service: string): Promise<ServerActionResult<unknown>> {
  return handleAndRefreshPage((workspace) =>
    removeServiceFromCatalogue(workspace, parseTrimmedString(catalogue), parseTrimmedString(service)),
  );
}

export async function saveDispatcherApiAction(
  catalogue: string,
  service: string,
  form: FormData,
): Promise<ServerActionResult<unknown>> {
  return handleAndRefreshPage(async (workspace) =>
    saveDispatcherOperations(
      workspace,
      parseTrimmedString(catalogue),
      parseTrimmedString(service),
      await readUploadedFile(form),
    ),
  );
}

export async function correctToolAction(
  catalogue: string,
  correction: ToolCorrection,
): Promise<ServerActionResult<unknown>> {
  return handleAndRefreshPage((workspace) =>
    saveToolCorrection(workspace, parseTrimmedString(catalogue), parseUserInput(toolCorrectionSchema, correction)),
  );
}

export async function resetToolCorrectionsAction(
  catalogue: string,
  tool: string,
): Promise<ServerActionResult<unknown>> {
  return handleAndRefreshPage((workspace) =>
    resetToolCorrections(workspace, parseTrimmedString(catalogue), parseTrimmedString(tool)),
  );
}

export async function switchToolOnOrOffAction(
  catalogue: string,
  tool: string,
  off: boolean,
): Promise<ServerActionResult<unknown>> {
  return handleAndRefreshPage((workspace) =>
    switchToolOnOrOff(workspace, parseTrimmedString(catalogue), parseTrimmedString(tool), off === true),
  );
}

export async function correctEdgeAction(catalogue: string, edge: EdgeCorrection): Promise<ServerActionResult<unknown>> {
  return handleAndRefreshPage((workspace) =>
    saveEdgeCorrections(workspace, parseTrimmedString(catalogue), [parseUserInput(edgeCorrectionSchema, edge)]),
  );
}

export async function undoEdgeCorrectionAction(
  catalogue: string,
  edge: EdgeCorrection,
): Promise<ServerActionResult<unknown>> {
  return handleAndRefreshPage((workspace) =>
    undoEdgeCorrection(workspace, parseTrimmedString(catalogue), parseUserInput(edgeCorrectionSchema, edge)),
  );
}

export async function importCorrectionsAction(catalogue: string, form: FormData): Promise<ServerActionResult<unknown>> {
  return handleAndRefreshPage(async (workspace) =>
    importCorrectionsFile(workspace, parseTrimmedString(catalogue), await readUploadedFile(form)),
  );
}

export async function startModelProfileCheckAction(
  catalogue: string,
  target: string,
): Promise<ServerActionResult<unknown>> {
  return handleAndRefreshPage((workspace) =>
    startModelProfileCheck(workspace, parseTrimmedString(catalogue), parseTrimmedString(target)),
  );
}

export async function discardModelOpinionsAction(catalogue: string): Promise<ServerActionResult<unknown>> {
  return handleAndRefreshPage((workspace) => discardModelOpinions(workspace, parseTrimmedString(catalogue)));
}

export async function importDeploymentFileAction(
  catalogue: string,
  form: FormData,
): Promise<ServerActionResult<unknown>> {
  return handleAndRefreshPage(async (workspace) =>
    setCatalogueDeployment(workspace, parseTrimmedString(catalogue), await readUploadedFile(form)),
  );
}

export async function removeDeploymentAction(catalogue: string): Promise<ServerActionResult<unknown>> {
  return handleAndRefreshPage((workspace) => setCatalogueDeployment(workspace, parseTrimmedString(catalogue)));
}

export async function importPatternFileAction(catalogue: string, form: FormData): Promise<ServerActionResult<unknown>> {
  return handleAndRefreshPage(async (workspace) =>
    setCataloguePatterns(workspace, parseTrimmedString(catalogue), readPatternFiles([await readUploadedFile(form)])),
  );
}

export async function removePatternsAction(catalogue: string): Promise<ServerActionResult<unknown>> {
  return handleAndRefreshPage((workspace) => setCataloguePatterns(workspace, parseTrimmedString(catalogue)));
}
