import type { EngineName } from '../taxonomy/backends';

const PATHS = `path paths file_path file_paths filepath filename file files directory dir directory_path dir_path
  folder_path absolute_path target_file target_directory source source_path src old_path`;
const DIRECTORY = 'cwd workdir working_directory working_dir directory dir_path';
const LIMIT = 'limit max_results max_count per_page';

/** By engine: each thing that it takes from a call, and the names that tools give it, in snake case and best first. */
export const ENGINE_PARAMETER_NAMES: Record<EngineName, Record<string, string>> = {
  shell: {
    command: 'command cmd commands command_line script input',
    args: 'args arguments',
    directory: DIRECTORY,
    process: 'pid',
  },
  git: {
    directory: `repo_path repository_path path ${DIRECTORY}`,
    message: 'message commit_message',
    url: 'url repository_url repo_url',
    remote: 'remote',
    name: 'branch_name branch target revision ref files paths',
    base: 'base_branch start_point',
    force: 'force',
    mode: 'mode branch_type',
    limit: LIMIT,
  },
  files: {
    path: PATHS,
    destination: 'destination destination_path dest new_path target_path',
    content: 'content contents text file_text data',
    old: 'old_text old_string old_str',
    new: 'new_text new_string new_str',
    edits: 'edits',
    all: 'replace_all expected_replacements',
    patch: 'patch diff',
    dryRun: 'dry_run',
    mode: 'mode',
    head: 'head',
    tail: 'tail',
    offset: 'offset',
    firstLine: 'start_line',
    lastLine: 'end_line',
    limit: `length line_count ${LIMIT}`,
    depth: 'depth max_depth',
    pattern: 'pattern query glob regex',
    exclude: 'exclude_patterns exclude ignore',
    searchType: 'search_type',
    overwrite: 'overwrite',
    recursive: 'recursive',
  },
  sql: {
    sql: 'sql query statement statements sql_query',
    parameters: 'params parameters',
    name: 'table_name table object_name name',
    schema: 'schema_name schema schemas',
    type: 'object_type',
    analyze: 'analyze',
  },
  collections: {
    collection: 'collection collection_name',
    filter: 'filter query',
    projection: 'projection',
    sort: 'sort',
    limit: LIMIT,
    pipeline: 'pipeline',
    documents: 'documents document',
    update: 'update',
    upsert: 'upsert',
  },
  pages: {
    url: 'url uri urls',
    element: 'target ref element_id uid selector index',
    label: 'element label',
    key: 'key',
    submit: 'submit',
    paths: 'paths path file_path files',
  },
  repository: {
    repository: 'repo repository repository_id repo_name repo_id repo_slug project_id',
    owner: 'owner org workspace',
    path: 'path filepath file_path',
    branch: 'new_branch branch branch_id branch_name ref',
    content: 'content',
    files: 'files',
    message: 'message commit_message',
    query: 'query q',
  },
};
