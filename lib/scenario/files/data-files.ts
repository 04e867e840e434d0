import { readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep, win32 } from 'node:path';
import { MAX_FILE_BYTES } from '../../catalog/limits';
import { quoteFileText } from '../../catalog/mistakes';
import { readFileWithinLimit } from '../../catalog/read-file';
import { InputSizeBudget } from '../../catalog/size-budget';
import type { Graph } from '../../graph/graph';
import { InputError, isInputError } from '../../support/errors';
import { describeSystemError } from '../../support/files';
import { describeNearestName } from '../../support/nearest';
import type { WrittenRecord } from '../format/records';
import { parseRecordsFile, RECORDS_FILE_PATTERN } from './records';

/** The way from a folder to a path, as its parts, or nothing if the path is outside the folder. */
export function findPathInside(folder: string, path: string): string[] | undefined {
  const way = relative(folder, path);
  return isAbsolute(way) || way.split(sep)[0] === '..' ? undefined : way.split(sep);
}

/**
 * Reads the data files that the scenarios under one folder name. A scenario file may come from anyone, so it reaches
 * only visible CSV and JSON files inside that folder.
 */
export class DataFileReader {
  /** The real paths of the files that scenarios have named. */
  readonly used = new Set<string>();
  private readonly cache = new Map<string, WrittenRecord[]>();
  private readonly budget = new InputSizeBudget('With their data files written out, the scenarios hold');

  constructor(
    private readonly graph: Graph,
    private readonly root: string,
  ) {}

  /** `name` is relative to `scenarioFile`. Throws an `InputError`. */
  read(scenarioFile: string, type: string, name: string): WrittenRecord[] {
    const path = join(dirname(scenarioFile), name.replaceAll('\\', '/'));
    try {
      const real = this.resolve(path, name);
      this.used.add(real);
      const key = JSON.stringify([real, type]);
      const rows =
        this.cache.get(key) ??
        parseRecordsFile(this.graph, type, { name: path, bytes: readFileWithinLimit(real, MAX_FILE_BYTES) });
      this.cache.set(key, rows);
      this.budget.spendOn(rows);
      return rows;
    } catch (cause) {
      if (isInputError(cause) || !(cause instanceof Error && 'code' in cause)) throw cause;
      const message = `${quoteFileText(name)} cannot be read: ${describeSystemError(cause)}.${this.suggestFile(path)}`;
      throw new InputError(message, { cause });
    }
  }

  private resolve(path: string, name: string): string {
    const refuse = (fault: string): never => {
      throw new InputError(`${quoteFileText(name)} ${fault}`);
    };
    const check = (parts: string[] | undefined, how: string): void => {
      if (!parts)
        refuse(
          `${how} outside ${this.root === '.' ? 'this folder' : this.root}. Copy the file in beside the scenario.`,
        );
      if (parts?.some((part) => part.startsWith('.'))) refuse(`${how} hidden, and a scenario reads no hidden file.`);
      if (!RECORDS_FILE_PATTERN.test(parts?.at(-1) ?? ''))
        refuse(`${how} not a .csv, .tsv, .json or .jsonl file. Name one, or list the records here.`);
    };
    if (win32.isAbsolute(name) || /^(~|[a-z]+:)/i.test(name))
      refuse('is not a path relative to the scenario file. Copy the file in beside the scenario.');
    // The name is judged before the disk is asked, so that no message says whether a file outside exists.
    check(findPathInside(this.root, path), 'is');
    const real = realpathSync(path);
    check(findPathInside(realpathSync(this.root), real), 'is a link to something that is');
    return statSync(real).isFile() ? real : refuse('is not a file.');
  }

  private suggestFile(path: string): string {
    try {
      const folder = realpathSync(dirname(path));
      const names = findPathInside(realpathSync(this.root), folder) ? readdirSync(folder) : [];
      const others = names.filter((each) => each !== basename(path) && RECORDS_FILE_PATTERN.test(each));
      return describeNearestName(basename(path), others);
    } catch {
      return '';
    }
  }
}
