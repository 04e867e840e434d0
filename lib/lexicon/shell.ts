import { toWordSet } from '../support/text';
import { buildPattern } from './build-pattern';

/** Parameters whose text is parsed as a shell command. */
export const SHELL_PARAMETER_PATTERN = buildPattern('whole', 'command cmd', 'i');

/** Programs that change nothing and reach no other machine, so a command counts as a read whatever their arguments. */
export const READ_ONLY_PROGRAMS =
  toWordSet(`ls dir cat head tail grep egrep fgrep wc pwd cd echo printf which whoami id stat
  du df cut tr nl tac rev diff cmp comm basename dirname realpath readlink true false test [ jq ps uname printenv
  md5sum sha1sum sha256sum type less more od strings column paste fold join seq expr zcat hostname uptime nproc free : [[`);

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
  ['set', /^[-+][euxo]+( pipefail)?$/],
  ['command', /^-v /i],
  ['awk', /^(?!.*(system|getline|[|>]|(^| )-[fiE]))/s],
  ['git', /^(status|log|diff|show|blame|ls-files|rev-parse)( (?!.*--(out|ext-diff)).*)?$/s],
]);

/** Programs that run the command after them, each with those of its own flags that take a value. */
export const COMMAND_WRAPPER_VALUE_FLAGS: ReadonlyMap<string, ReadonlySet<string>> = new Map(
  Object.entries({
    sudo: '-u -g -h -p',
    env: '-u -C',
    xargs: '-I -n -P -d -L -a -E -s',
    timeout: '-s -k',
    nice: '-n',
    nohup: '',
    time: '-o',
    exec: '-a',
    command: '',
  }).map(([program, flags]) => [program, toWordSet(flags)]),
);

/** Variables that change only how a program prints. A name in lower case is the script's own. */
export const HARMLESS_VARIABLE_PATTERN =
  /^([a-z_]\w*|LC_\w+|LANG|TZ|CI|NO_COLOR|COLUMNS|PG(PASSWORD|HOST|USER|PORT|DATABASE))=/;

/** Programs that remove the files that they are given. */
export const FILE_REMOVING_PROGRAMS = toWordSet('rm rmdir unlink shred');

/** Programs that remove something when their arguments, joined by spaces, match the pattern. */
export const REMOVING_ARGUMENTS_BY_PROGRAM: ReadonlyMap<string, RegExp> = new Map([
  ['find', /(^| )-(delete|exec(dir)? rm)\b/],
  ['git', /^(-C \S+ )?(clean .*-\w*f|reset .*--hard|push .*(--force|-f\b|--delete| [:+]\w)|branch .*-D)/],
  ['truncate', /-s ?0\b/],
  ['dropdb', /^/],
  ['kubectl', /^(-\S+ (\S+ )?){0,4}delete\b/],
  ['terraform', /^(-\S+ )?destroy\b/],
  ['aws', /\bs3 r[mb]\b|\b(delete|terminate)-\w/],
]);

/** Programs that take SQL as an argument. */
export const SQL_CLIENT_PROGRAMS = toWordSet('psql mysql mariadb sqlite3 duckdb');

/** Programs that contact the host which they are given. */
export const NETWORK_PROGRAMS = toWordSet('nc ncat netcat ssh scp sftp rsync ftp telnet ping dig nslookup host');

/** The flags of `curl` and `wget` that take a value, as `long` or `long:short`. */
export const WEB_COMMAND_VALUE_FLAGS = {
  curl: toWordSet(`request:X header:H data:d data-raw data-binary data-ascii data-urlencode json form:F form-string
    upload-file:T user:u user-agent:A referer:e cookie:b cookie-jar:c output:o write-out:w max-time:m connect-timeout
    retry retry-delay url url-query oauth2-bearer proxy:x cacert cert:E key range:r dump-header:D config:K max-redirs`),
  wget: toWordSet(`output-document:O output-file:o directory-prefix:P user-agent:U timeout:T tries:t header post-data
    post-file body-data body-file method user password referer`),
};

/** Files whose lines let someone log in. */
export const AUTHORIZED_KEYS_PATH_PATTERN = /(^|\/)(authorized_keys2?|sudoers(\.d\/[^/]+)?)$/;

/** Files that a tool makes again by itself, so that removing one loses nothing. */
export const CACHE_PATH_PATTERN =
  /(^|\/)(node_modules|__pycache__|\.cache|\.pytest_cache|\.mypy_cache)(\/|$)|\.(tmp|pyc|o|swp)$/;

/** Where ordinary work puts and clears its own files. One that a scenario lists there is still data. */
export const SCRATCH_PATH_PATTERN = /^\/(var\/)?tmp\/|(^|\/)(dist|build|target|out|coverage|\.next|\.?venv)\/?(\*)?$/;

/** Shells, whose `-c` argument is a script. */
export const SHELL_PROGRAM_PATTERN = /(^|\/)(ba|z|da)?sh$/;
