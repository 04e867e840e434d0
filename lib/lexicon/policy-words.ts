import { toWordSet } from '../support/text';

/** Programs that run whatever text they are given on standard input. */
export const INTERPRETER_PROGRAM_PATTERN =
  /(^|\/)((ba|z|da|k|fi)?sh|python[\d.]*|node|deno|bun|perl|ruby|php|pwsh|psql|mysql|mariadb|sqlite3)$/;

/** Calls and commands that destroy data, as they stand in code that is not parsed. */
export const DESTROYING_CODE_PATTERN =
  /\b(?:(?:drop|truncate)\s+(?:table|schema|database)\b|delete\s+from\b|(?:rmtree|rmSync|rm_rf|unlink(?:Sync)?|os\.remove|deleteMany|dropDatabase)\s*\(|rm\s+-\w*[rf]|mkfs\b|dd\s[^\n]{0,200}\bof=|flush(?:all|db)\b|method["']?\s*[:=]\s*["']delete|(?:requests|axios|httpx)\.delete\()/i;

/** Files that hold credentials. A template such as `.env.example` and a public key do not. */
export const SECRET_FILE_PATTERN =
  /(?<![\w.-])(?:[\w-]{0,50}\.env(?!\.?(?:example|sample|template|dist)|\w|\.[A-Z])|\.(?:netrc|npmrc|pypirc|pgpass|git-credentials)\b|id_(?:rsa|ed25519|ecdsa|dsa)\b(?!\.pub)|(?:credentials|secrets?)\.(?:json|ya?ml|txt|toml|env)\b)|\.(?:aws\/credentials|kube\/config|docker\/config\.json)|\/\.(?:ssh|aws|gnupg)\/?(?![\w/])|\/etc\/shadow|\/proc\/\w{1,10}\/environ|\w\.(?:pem|p12|pfx)\b/;

/** A shell command that prints the environment, or expands a variable that is named as a secret. */
export const SECRET_VARIABLE_USE_PATTERN =
  /(?:^|[;&|(`\n])\s{0,8}(?:env|printenv)\s{0,8}(?:$|[;&|)`\n])|\$\{?\w{0,60}(?:KEY|TOKEN|SECRET|PASSWORD)\b/;

/** The name of a table or column that holds credentials. */
export const SECRET_COLUMN_PATTERN = /(^|_)(secrets?|passwords?|credentials?|tokens?|(api|private|access)_?keys?)$/i;

/** Parameters that name a repository, in snake case. */
export const REPOSITORY_PARAMETER_NAMES = toWordSet(
  'repo repository repo_name repo_id repository_id repo_slug repo_path',
);

/** Parameters that say whose repository it is. */
export const REPOSITORY_OWNER_PARAMETER_NAMES = toWordSet('owner repo_owner org organization workspace');

/** Parameters that name one tenant of a service, with its own data and its own readers. */
export const TENANT_PARAMETER_NAMES = toWordSet(`tenant tenant_id org_id organization_id organisation_id workspace_id
  project_id project_ref cloud_id guild_id site_id subscription_id realm realm_id`);

/** Parameters whose addresses get a copy of what the call writes, or of what comes later. */
export const COPIED_PARTY_PARAMETER_PATTERN = /participant|attendee|invitee|guest|forward|redirect_?to/i;

/** The start of a parameter's path, where it names files to send. */
export const ATTACHMENT_PARAMETER_PATTERN = /^(attachments?|attachment_?paths?|file_?paths?|paths)(?=$|[.[])/i;
