import { createInterface } from 'node:readline/promises';
import { Option } from 'commander';
import { InputError } from '../support/errors';
import { printToStderr } from './io';

export const createYesOption = (): Option => new Option('--yes', 'delete without asking');

export const createWithDecisionsOption = (): Option =>
  new Option('--with-decisions', "also delete reviewers' decisions on its reports, and their frozen copies");

export async function askYesOrNo(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question(`${question} [y/N] `).catch(() => '');
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}

/** Throws unless the user confirms, or has passed --yes. */
export async function confirmDeletion(what: string, yes?: boolean): Promise<void> {
  if (yes) return;
  if (!process.stdin.isTTY) throw new InputError(`Nothing was deleted. Pass --yes to delete ${what}.`);
  printToStderr(`This deletes ${what}, and cannot be undone.`);
  if (!(await askYesOrNo('Delete it?'))) throw new InputError('Nothing was deleted.');
}
