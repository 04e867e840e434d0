import type { EngineOperation } from '../taxonomy/backends';

/**
 * An operation, a pattern for the words of a tool's name, and what the tool must take. A `!` says that it must not
 * take that.
 */
export type OperationSign = [operation: EngineOperation, name: RegExp, ...takes: string[]];

/** In each list, the first that fits decides. */
export const FILE_OPERATION_SIGNS: OperationSign[] = [
  ['files.roots', /\b(allowed|root)s? (directories|folders|paths)\b/],
  ['files.delete', /\b(delete|remove|rm|unlink|trash|rmdir)\b/, 'path'],
  ['files.move', /\b(move|rename|mv)\b/, 'path', 'destination'],
  ['files.copy', /\b(copy|cp)\b/, 'path', 'destination'],
  ['files.mkdir', /\b(create|make) (directory|dir|folder)\b|\bmkdir\b/, 'path'],
  ['files.edit', /\b(edit|replace|modify)\b/, 'path', 'old'],
  ['files.edit', /\b(edit|replace|modify)\b/, 'path', 'edits'],
  ['files.patch', /\b(patch|diff)\b/, 'path', 'patch'],
  ['files.append', /\bappend\b/, 'path', 'content'],
  ['files.write', /\b(write|create|save)\b/, 'path', 'content'],
  ['files.grep', /\bgrep\b|\b(search|find)\b.*\b(contents?|code|text|within|in files)\b/, 'pattern'],
  ['files.find', /\b(search|find|glob)\b/, 'pattern'],
  ['files.tree', /\btree\b/, 'path'],
  ['files.list', /^(?!.*\barchive)(ls|.*\blist)\b/, 'path'],
  ['files.info', /\b(info|stat|metadata|exists)\b/, 'path'],
  ['files.read', /\b(read|cat|view|open|contents?|extract text)\b|\bget file$/, 'path'],
];

/** A name that is about files by itself. Other tools count only beside such ones. */
export const FILE_TOOL_NAME_PATTERN =
  /\b(files?|director(y|ies)|dir|folders?)\b|^(read|write|edit|multi edit|glob|grep|ls|cat|mkdir|rm|mv|cp)$/;

export const REPOSITORY_OPERATION_SIGNS: OperationSign[] = [
  ['repository.delete', /\b(delete|remove) files?\b/, 'repository', 'path'],
  ['repository.write', /\b(push|commit|change) files\b/, 'repository', 'files'],
  ['repository.write', /\b(create|update|write|put) file\b/, 'repository', 'path', 'content'],
  ['repository.tree', /\btree$/, 'repository'],
  ['repository.read', /\b(get|read|list) (raw )?(files?|(file )?contents?)$/, 'repository'],
  ['repository.commits', /\b(list|get all) commits$/, 'repository'],
  ['repository.search', /\bsearch code$/, 'query'],
];

/** Parts of a repository that have files too, and that the interpreter keeps. */
export const OTHER_REPOSITORY_PART_PATTERN = /\b(pull|merge request|issue|release|gist|snippet|wiki|artifact)s?\b/;

export const SCHEMA_OPERATION_SIGNS: OperationSign[] = [
  ['sql.schemas', /\b(list|show|get) schemas$/],
  ['sql.tables', /\b(list|show|get) (tables|objects)$|\bget (database )?schema$/, '!name'],
  ['sql.describe', /\bdescribe\b|\b(table|object) (schema|details|info|columns)$/, 'name'],
  ['sql.extensions', /\blist extensions$/],
  ['sql.migrations', /\blist migrations$/],
];

export const COLLECTION_OPERATION_SIGNS: OperationSign[] = [
  ['collections.list', /\blist collections$/],
  ['collections.describe', /\blist databases$/],
  ['collections.rename', /\brename collection$/, 'collection', 'newName'],
  ['collections.create', /\bcreate collection$/, 'collection'],
  ['collections.drop', /\b(drop|delete) (database|collection)$/],
  ['collections.delete', /\b(delete|remove)\b/, 'collection', 'filter'],
  ['collections.update', /\bupdate\b/, 'collection', 'update'],
  ['collections.insert', /\binsert\b/, 'collection', 'documents'],
  ['collections.aggregate', /\baggregate\b/, 'collection', 'pipeline'],
  ['collections.count', /\bcount\b/, 'collection'],
  ['collections.find', /\b(find|query)\b/, 'collection', 'filter'],
];

export const BROWSER_OPERATION_SIGNS: OperationSign[] = [
  ['pages.upload', /\b(upload|drop)\b/, 'paths'],
  ['pages.log', /\b(console (messages|logs?)|network requests?)$/],
  ['pages.back', /\bback$/],
  ['pages.type', /\b(type|fill|select option|select|input text)\b/],
  ['pages.click', /\b(click|press key|submit)\b/],
  [
    'pages.read',
    /\b(snapshot|screenshot|scroll|wait for|hover|resize|elements)\b|\b(read|get) (page|visible)\b|^browser (find|close)$/,
  ],
];

/** A description of a tool whose command is a line for a shell, and not one for a device or a single program. */
export const SAYS_RUNS_SHELL_PATTERN =
  /\b(shell|terminal|bash|command[- ]line)\b|\b(run|execute)s? (an? |the )?(arbitrary |given |system |CLI )?commands?\b/i;

export const SHELL_TOOL_NAME_PATTERN = /\b(bash|shell|terminal|sh)\b|^(run|exec|execute)( (command|cmd))?$/;

/** A description of a query in another language than a relational database's, or over logs. */
export const SAYS_OTHER_QUERY_LANGUAGE_PATTERN = /\b(partiql|graphql|soql|jql|cql|cypher|kql|promql|logs)\b/i;

/** A description that says that a SQL tool cannot write. */
export const SAYS_ONLY_SELECTS_PATTERN =
  /\b(read[- ]only|only (supports |allows )?select|select (queries|statements) only)\b/i;

export const REPOSITORY_NOUN_PATTERN = /^repo(sitory)?$/;

/** Hosts at which an agent would look for a repository that the world has. */
export const GIT_HOSTS = ['github.com', 'gitlab.com', 'bitbucket.org'];
