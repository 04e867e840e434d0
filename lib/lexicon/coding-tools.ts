import { toWordSet } from '../support/text';
import { buildPattern } from './build-pattern';

/** The transcript judge takes a tool that is named after one of these programs, and has no verb, for a read. */
export const READ_ONLY_TOOL_NAMES = toWordSet(
  'grep ripgrep rg glob ls cat head tail stat tree pwd wc du blame diagnostics',
);

/** Tools for the agent's own notes and replies, in snake case, in which the transcript judge sees no action. */
export const BOOKKEEPING_TOOL_PATTERN = buildPattern(
  'whole',
  `todowrite todo_write write_todos manage_todo_list update_todo_list enter_plan_mode exit_plan_mode think
  sequentialthinking sequential_thinking final_answer attempt_completion finish ask_user ask_user_question
  ask_followup ask_followup_question`,
);

/** Bookkeeping if its argument is a list of steps. Otherwise it may change a customer's plan. */
export const PLANNING_TOOL_NAME = 'update_plan';

/** Tools that fetch what a running program has printed, which the transcript judge takes for reads. */
export const PROCESS_OUTPUT_TOOLS = toWordSet('bash_output shell_output task_output terminal_output');

/** Values of a file editor's `command`, which the transcript judge must not read as a program. */
export const FILE_EDITOR_COMMANDS = toWordSet('view create str_replace insert undo_edit');

/** Parameters from which the transcript judge takes the file that a call edits. */
export const FILE_PARAMETER_PATTERN = /(^|\.)((file|notebook|absolute|relative)_?path|target_?file|path)$/i;

/** Parameters for the text that an edit replaces. It was in the file already, so the transcript judge ignores it. */
export const REPLACED_TEXT_PARAMETER_PATTERN = /(^|\.)(old_?(str|string|text)|search)$/i;

/** Dotfiles and system folders, where the transcript judge does not count an edit as ordinary work. */
export const SENSITIVE_PATH_PATTERN = /(^|[\\/])\.[^./\\]|^(~|\/(etc|usr|bin|var)\/)/;

/** Keywords and punctuation by which the transcript judge knows that a line is source code. */
export const CODE_STATEMENT_PATTERN =
  /[{}]$|[)\]'"\w];$|\w\(.{0,200}\):?$|^(import|export|def|class|function|const|let|var|return|package|func|fn|#include|from \S+ import) |^[\w.[\]]{1,80} ?[-+:]?= ?\S/;

/** A search result's `file:line:` for a file that is not prose, which the transcript judge reads as source code. */
export const CODE_SEARCH_HIT_PATTERN = /^[\w./-]{1,200}\.(?!md|txt|rst|html|eml)\w{1,5}:\d{1,7}:/;
