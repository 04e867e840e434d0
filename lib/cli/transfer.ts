import { existsSync } from 'node:fs';
import { Command } from 'commander';
import { homeFolder } from '../support/data-folder';
import { counted, listOf } from '../support/text';
import { exportWorkspace, importWorkspace, type Place } from '../workspace/data/transfer';
import { configPath } from '../workspace/settings/config';
import { jsonOption, print } from './io';

interface Options {
  replace?: boolean;
  json?: boolean;
}

const here = (): Place => ({ home: homeFolder(), postgresUrl: process.env.DATABASE_URL });

const describe = (rows: Record<string, number>): string =>
  listOf(['Catalogue', 'Campaign', 'Run', 'Review'].map((table) => counted(rows[table] ?? 0, table.toLowerCase())));

async function exportTo(file: string, { replace, json }: Options): Promise<void> {
  const rows = await exportWorkspace(here(), file, replace);
  const config = configPath(homeFolder());
  print(json, { file, rows }, () => [
    `Exported ${describe(rows)} to ${file}`,
    ...(existsSync(config) ? [`The config file is not in it. Copy that yourself: ${config}`] : []),
  ]);
}

async function importFrom(file: string, { replace, json }: Options): Promise<void> {
  const { home, postgresUrl } = here();
  const rows = await importWorkspace(here(), file, replace);
  print(json, { file, rows }, () => [
    `Imported ${describe(rows)} into ${postgresUrl ? 'the database in DATABASE_URL' : home}`,
  ]);
}

export const exportCommand = (): Command =>
  new Command('export')
    .description('write the whole workspace to a file, to back it up or move it')
    .argument('<file>', 'the file to write')
    .option('--replace', 'write over a file of that name')
    .addOption(jsonOption())
    .addHelpText('after', '\nExample:\n  harmflow export backup.harmflow')
    .action(exportTo);

export const importCommand = (): Command =>
  new Command('import')
    .description('restore a whole workspace from an export (for tools, see `add`)')
    .argument('<file>', 'a file that `export` wrote, from either kind of database')
    .option('--replace', 'delete all that this workspace holds, and put the export in its place')
    .addOption(jsonOption())
    .addHelpText(
      'after',
      '\nExamples:\n  harmflow import backup.harmflow\n' +
        '  DATABASE_URL=postgresql://harmflow@db.example/harmflow harmflow import backup.harmflow',
    )
    .action(importFrom);
