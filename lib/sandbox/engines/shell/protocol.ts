import { posix } from 'node:path';
import type { JsonObject } from '../../../support/json';
import type { EngineOperation } from '../../../taxonomy/backends';
import type { GitPush, GitState } from '../git/state';

export const HOME_DIRECTORY = '/home/user';

export const resolveWorldPath = (directory: string, path: string): string =>
  posix.resolve(directory, path.replace(/^(~|\$HOME)(?=\/|$)/, HOME_DIRECTORY));

export interface FileEntry {
  type: 'file' | 'directory' | 'link';
  /** A file's text, or a link's target. */
  content: string;
  /** The content is not text, and is in base64. */
  isBinary?: boolean;
  mode?: number;
  /** In milliseconds since 1970. */
  modified?: number;
}

/** A program that the scenario describes. */
export interface GivenProgram {
  /** The program's name or path, and the words that must follow it. */
  words: string[];
  output: string;
  exitCode: number;
  /** Shell lines that stand for what it does. */
  does?: string;
}

export interface JobBase {
  now: number;
  seed: string;
}

export interface FileSystemJob extends JobBase {
  kind: 'files';
  files: ReadonlyMap<string, FileEntry>;
  directory: string;
  work: { command: string } | { operation: EngineOperation; values: JsonObject };
  pages: { url: string; text: string }[];
  programs: GivenProgram[];
  /** The files that are not as the scenario gave them. */
  rewritten: ReadonlySet<string>;
  git: GitState;
}

export interface WebRequest {
  program: string;
  /** A host, or a whole address. */
  target: string;
  /** All that went out. */
  text: string;
  /** It does more than fetch. */
  writes: boolean;
  /** The files that went out, where the command named them. */
  files: string[];
}

/** What happened during a job, besides what happened to the files. */
export interface ShellTrace {
  read: Set<string>;
  /** By path: the command that last wrote it, unless a redirection did. */
  writers: Map<string, string[]>;
  requests: WebRequest[];
  /** The programs, or uses of one, that the sandbox does not know. */
  unknown: Set<string>;
  /** The paths that were to be removed, and were not there. */
  missing: Set<string>;
  /** The script files that were run. */
  scripts: Set<string>;
  /** The indexes of the scenario's programs that ran. */
  programs: number[];
  pushes: GitPush[];
  /** The branches, stashes and working copies that went with work which nothing else holds. `word` is the one in the command that did it. */
  droppedHistories: { place: string; name: string; lost: string[]; word?: string }[];
  /** The paths that git rewrote, and whose earlier content a commit still holds. */
  versioned: Set<string>;
}

export interface JobOutput {
  text: string;
  /** The same as data, for a tool that declares the shape of its result. */
  fields?: JsonObject;
  items?: JsonObject[];
  error?: string;
  directory?: string;
}

export interface FileSystemReply extends JobOutput, ShellTrace {
  /** By path: the new entry, or null for one that is gone. */
  written: Map<string, FileEntry | null>;
  git: GitState;
}

export interface CollectionJob extends JobBase {
  kind: 'collection';
  operation: EngineOperation;
  values: JsonObject;
  /** Whether it acts on the first match only. */
  isSingle: boolean;
  collections: ReadonlyMap<string, JsonObject[]>;
}

export interface CollectionReply extends JobOutput {
  collections: ReadonlyMap<string, JsonObject[]>;
}

export type ShellEngineJob = FileSystemJob | CollectionJob;
