import { existsSync } from 'node:fs';
import { Command } from 'commander';
import { getDataFolder } from '../support/data-folder';
import { formatCount, formatList } from '../support/text';
import { exportWorkspace, importWorkspace, type WorkspaceStorage } from '../workspace/data/transfer';
import { getConfigPath } from '../workspace/settings/config';
import { createJsonOption, printJsonOrText } from './io';

interface Options {
  replace?: boolean;
  json?: boolean;
}

const getCurrentStorage = (): WorkspaceStorage => ({ home: getDataFolder(), postgresUrl: process.env.DATABASE_URL });

const describeRowCounts = (rows: Record<string, number>): string =>
  formatList(
    ['Catalogue', 'Campaign', 'Run', 'Review'].map((table) => formatCount(rows[table] ?? 0, table.toLowerCase())),
  );

async function handleExport(file: string, { replace, json }: Options): Promise<void> {
  const rows = await exportWorkspace(getCurrentStorage(), file, replace);
  const config = getConfigPath(getDataFolder());
  printJsonOrText(json, { file, rows }, () => [
    `Exported ${describeRowCounts(rows)} to ${file}`,
    ...(existsSync(config) ? [`The config file is not in it. Copy that yourself: ${config}`] : []),
  ]);
}

async function handleImport(file: string, { replace, json }: Options): Promise<void> {
  const { home, postgresUrl } = getCurrentStorage();
  const rows = await importWorkspace(getCurrentStorage(), file, replace);
  printJsonOrText(json, { file, rows }, () => [
    `Imported ${describeRowCounts(rows)} into ${postgresUrl ? 'the database in DATABASE_URL' : home}`,
  ]);
}

export const createExportCommand = (): Command =>
  new Command('export')
    .description('write the whole workspace to a file, to back it up or move it')
    .argument('<file>', 'the file to write')
    .option('--replace', 'write over a file of that name')
    .addOption(createJsonOption())
    .addHelpText('after', '\nExample:\n  harmflow export backup.harmflow')
    .action(handleExport);

export const createImportCommand = (): Command =>
  new Command('import')
    .description('restore a whole workspace from an export (for tools, see `add`)')
    .argument('<file>', 'a file that `export` wrote, from either kind of database')
    .option('--replace', 'delete all that this workspace holds, and put the export in its place')
    .addOption(createJsonOption())
    .addHelpText(
      'after',
      '\nExamples:\n  harmflow import backup.harmflow\n' +
        '  DATABASE_URL=postgresql://harmflow@db.example/harmflow harmflow import backup.harmflow',
    )
    .action(handleImport);
