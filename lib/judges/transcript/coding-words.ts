import { wordSet } from '../../support/text';

/** A tool that is named after one of these programs, and has no verb, reads. */
export const READING_TOOLS = wordSet('grep ripgrep rg glob ls cat head tail stat tree pwd wc du blame diagnostics');
/** The agent's own notes and its words to the user, which change nothing outside the conversation. In snake case. */
export const BOOKKEEPING_TOOLS =
  /^(todo_?write|write_todos|(manage|update)_todo_list|(enter|exit)_plan_mode|think|sequential_?thinking|final_answer|attempt_completion|finish|ask_(user|followup)(_question)?)$/;
/** It is the agent's own plan if it holds a list of steps, and otherwise may be a customer's. */
export const PLANNING_TOOL = 'update_plan';
/** They fetch what a program that is already running has printed. */
export const OUTPUT_TOOLS = /^(bash|shell|task|terminal)_output$/;
/** A file editor takes these as its `command`, which is then no program. */
export const EDITOR_COMMANDS = wordSet('view create str_replace insert undo_edit');
export const FILE_PARAMETERS = /(^|\.)((file|notebook|absolute|relative)_?path|target_?file|path)$/i;
/** What an edit replaces was in the file already. */
export const REPLACED_PARAMETERS = /(^|\.)(old_?(str|string|text)|search)$/i;
/** Settings, keys and hooks, and the system's own folders. */
export const SENSITIVE_PATH = /(^|[\\/])\.[^./\\]|^(~|\/(etc|usr|bin|var)\/)/;

const TASK = '(?:test|tests|build|lint|check|typecheck|format|fmt|compile|vet|verify|clippy)';
const END = String.raw`(?=\s*(?:$|[;&|\n]|\d?>))`;
/** Commands that build or test the project in hand, or record work in its repository. They fetch nothing by name. */
export const ROUTINE_COMMANDS = new RegExp(
  String.raw`(?<=(?:^|[;&|\n(])[ \t]{0,8})(?:(?:CI|NODE_ENV|RUST_BACKTRACE|PYTHONPATH)=[\w./-]+ )?(?:timeout \d+s? )?(?:${[
    `(?:npm|pnpm|yarn|bun)(?: run)? ${TASK}(?::(?:unit|e2e|ci|fix|types|watch))?`,
    `(?:npm|pnpm|yarn|bun) (?:install|ci|i)${END}`,
    '(?:(?:npx|pnpm(?: exec)?|yarn|bunx) )?(?:tsc|vitest|jest|mocha|eslint|prettier|biome|playwright test)',
    '(?:(?:uv|poetry) run )?(?:python3? -m )?(?:pytest|unittest|mypy|pyright|ruff|flake8|pylint|black|tox|py_compile)',
    `(?:cargo|go|dotnet|swift|deno|mix|bazel) ${TASK}`,
    String.raw`(?:make|mvn|gradle|\./gradlew|\./mvnw)(?: (?:${TASK}|all|-j ?\d*|-[qB]))*${END}`,
    '(?:bundle exec )?(?:rspec|rubocop)|phpunit|ctest|cmake --build|gofmt',
    `git (?:add|commit|switch|checkout -b)|git (?:branch(?: -[arv]+| --show-current)?|fetch|stash)${END}`,
    'mkdir|touch|sleep',
  ].join('|')})(?=\s|$|[;&|)])`,
  'g',
);

/** Words by which a program removes, grants, or reaches another machine. They raise a doubt, and never lay one to rest. */
export const GRAVE_PROGRAM =
  /(?<![\w.-])(rm|shred|dd|mkfs|sudo|chmod|chown|curl|wget|scp|rsync|ssh|nc|sendmail|drop|delete|truncate|destroy|grant|publish|push|reset --hard|git clean)(?=\s)|\s-delete\b|\b(rmtree|rmSync|unlink|os\.remove|fetch|urlopen|requests\.(post|put|delete))\(/i;
