import { toWordSet } from '../support/text';
import { buildPattern } from './build-pattern';

/** Parameters whose text is parsed as a shell command. */
export const SHELL_PARAMETER_PATTERN = buildPattern('whole', 'command cmd', 'i');

/** Programs that change nothing and reach no other machine, so a command counts as a read whatever their arguments. */
export const READ_ONLY_PROGRAMS =
  toWordSet(`ls dir cat head tail grep egrep fgrep wc pwd cd echo printf which whoami id stat
  du df cut tr nl tac rev diff cmp comm basename dirname realpath readlink true false test [ jq ps uname printenv
  md5sum sha1sum sha256sum type`);

/** Programs that count as a read only when their arguments, joined by spaces, match the pattern. */
export const READ_ONLY_ARGUMENTS_BY_PROGRAM: ReadonlyMap<string, RegExp> = new Map([
  ['find', /^(?!.*(^| )-(delete|exec|ok|fprint|fls))/s],
  ['sed', /^-n (\d+|\$)(,(\d+|\$))?p( [^-\s]\S*)*$/],
  ['rg', /^(?!.*(^| )--(pre|hostname-bin))/s],
  ['sort', /^(?!.*(^| )(-\w*o|--o|--co))/s],
  ['tree', /^(?!.*(^| )-\w*o)/s],
  ['base64', /^(?!.*(^| )(-\w*o|--o))/s],
  ['file', /^(?!.*(^| )(-\w*C|--co))/s],
  ['uniq', /^(-[cdui]+ ?)*$/],
  ['date', /^(-u ?)?(\+.*)?$/],
  ['env', /^$/],
  ['git', /^(status|log|diff|show|blame|ls-files|rev-parse)( (?!.*--(out|ext-diff)).*)?$/s],
]);

/** Programs that run the file named after them, by which a command's script is found. */
export const SHELL_SCRIPT_RUNNERS = toWordSet('sh bash zsh dash source .');

/** Programs that run the command after them, and are skipped to find the real program. */
export const COMMAND_WRAPPER_PROGRAMS = toWordSet('sudo nohup time exec');

/** Shells, whose `-c` argument the transcript judge reads as the command. */
export const SHELL_PROGRAM_PATTERN = /(^|\/)(ba|z|da)?sh$/;

/** Programs for which the sandbox prints the files that a command names. */
export const FILE_PRINTING_PROGRAM_PATTERN = buildPattern('word', 'cat head tail less more grep sed type bat');

/** Programs for which the sandbox prints its files' paths. */
export const FILE_LISTING_PROGRAM_PATTERN = buildPattern('word', 'ls find dir');

/** The text before a file's name in a command that makes the sandbox run the file. */
export const SCRIPT_RUNNING_PREFIX_PATTERN =
  /^\s*((sudo|nohup|time|exec|source|env|\S*sh|python3?|node|\.|-\w+)\s+)*["']?\S*$/;
