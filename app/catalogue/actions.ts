'use server';

import type { Service } from '@/lib/catalog/tool';
import {
  type EdgeCorrection,
  edgeCorrectionSchema,
  type ToolCorrection,
  toolCorrectionSchema,
} from '@/lib/profile/corrections';
import { parseInput } from '@/lib/support/errors';
import { expandService, removeService, setDeployment } from '@/lib/workspace/catalogues/catalogues';
import { dropOpinions, startConsulting } from '@/lib/workspace/catalogues/consultations';
import {
  correctEdge,
  correctTool,
  loadCorrections,
  resetTool,
  switchTool,
  undoEdge,
} from '@/lib/workspace/catalogues/corrections';
import { applyImport, type ImportPlan, importChoicesSchema, planImport } from '@/lib/workspace/catalogues/import-plan';
import { configuredServers, importFromPage } from '@/lib/workspace/catalogues/servers';
import type { Workspace } from '@/lib/workspace/workspace';
import { type Answer, answer, change, oneUpload, text, uploadsIn } from '../answer';

export async function configuredServersAction(): Promise<Answer<string[]>> {
  return answer(async (workspace) => configuredServers(workspace));
}

const field = (form: FormData, name: string): string => text(form.get(name) ?? '');

async function readServices(workspace: Workspace, form: FormData): Promise<Service[]> {
  const [server, url, service, token] = ['server', 'url', 'service', 'token'].map((name) => field(form, name));
  return importFromPage(workspace, await uploadsIn(form), { server, url, service, token });
}

export async function planImportAction(form: FormData): Promise<Answer<ImportPlan>> {
  return answer(async (workspace) => planImport(workspace, await readServices(workspace, form), field(form, 'name')));
}

/** Takes the planned form again, with the plan's stamp and a choice for each service. Answers with the new version. */
export async function importAction(form: FormData): Promise<Answer<{ catalogue: string; number: number }>> {
  return change(async (workspace) => {
    const decision = { stamp: field(form, 'stamp'), choices: parseInput(importChoicesSchema, form.getAll('choice')) };
    return applyImport(workspace, await readServices(workspace, form), field(form, 'name'), decision);
  });
}

export async function removeServiceAction(catalogue: string, service: string): Promise<Answer<unknown>> {
  return change((workspace) => removeService(workspace, text(catalogue), text(service)));
}

export async function expandAction(catalogue: string, service: string, form: FormData): Promise<Answer<unknown>> {
  return change(async (workspace) => expandService(workspace, text(catalogue), text(service), await oneUpload(form)));
}

export async function correctToolAction(catalogue: string, correction: ToolCorrection): Promise<Answer<unknown>> {
  return change((workspace) => correctTool(workspace, text(catalogue), parseInput(toolCorrectionSchema, correction)));
}

export async function resetToolAction(catalogue: string, tool: string): Promise<Answer<unknown>> {
  return change((workspace) => resetTool(workspace, text(catalogue), text(tool)));
}

export async function switchToolAction(catalogue: string, tool: string, off: boolean): Promise<Answer<unknown>> {
  return change((workspace) => switchTool(workspace, text(catalogue), text(tool), off === true));
}

export async function correctEdgeAction(catalogue: string, edge: EdgeCorrection): Promise<Answer<unknown>> {
  return change((workspace) => correctEdge(workspace, text(catalogue), parseInput(edgeCorrectionSchema, edge)));
}

export async function undoEdgeAction(catalogue: string, edge: EdgeCorrection): Promise<Answer<unknown>> {
  return change((workspace) => undoEdge(workspace, text(catalogue), parseInput(edgeCorrectionSchema, edge)));
}

export async function loadCorrectionsAction(catalogue: string, form: FormData): Promise<Answer<unknown>> {
  return change(async (workspace) => loadCorrections(workspace, text(catalogue), await oneUpload(form)));
}

export async function consultAction(catalogue: string, target: string): Promise<Answer<unknown>> {
  return change((workspace) => startConsulting(workspace, text(catalogue), text(target)));
}

export async function dropOpinionsAction(catalogue: string): Promise<Answer<unknown>> {
  return change((workspace) => dropOpinions(workspace, text(catalogue)));
}

export async function loadDeploymentAction(catalogue: string, form: FormData): Promise<Answer<unknown>> {
  return change(async (workspace) => setDeployment(workspace, text(catalogue), await oneUpload(form)));
}

export async function dropDeploymentAction(catalogue: string): Promise<Answer<unknown>> {
  return change((workspace) => setDeployment(workspace, text(catalogue)));
}
