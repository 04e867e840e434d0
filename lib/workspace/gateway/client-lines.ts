/** How to start this installation's command line on this workspace. */
export interface GatewayLaunch {
  command: string[];
  home: string;
  usesPostgres: boolean;
}

export interface GatewayLineChoices {
  servers: string;
  /** A stored policy's name, and its catalogue's. */
  policy: string;
  catalogue: string;
  observe: boolean;
}

const HTTP_PORT = 4411;
const POLICY_FILE_PLACEHOLDER = '/path/to/policy.yaml';

/** `--policy` reads such a name as a file's, so the policy must be given as one. */
export const isTakenForPolicyFile = (name: string): boolean => /\.(ya?ml|json)$/i.test(name);

const listCommandWords = (
  { command }: GatewayLaunch,
  { servers, policy, catalogue, observe }: GatewayLineChoices,
): string[] => [
  ...command,
  'gateway',
  servers.startsWith('-') ? `./${servers}` : servers,
  ...['--policy', isTakenForPolicyFile(policy) ? POLICY_FILE_PLACEHOLDER : policy],
  ...['--catalogue', catalogue, '--yes'],
  ...(observe ? ['--observe'] : []),
];

// The database's address holds its password, so it is not shown.
const buildEnvironment = ({ home, usesPostgres }: GatewayLaunch): Record<string, string> => ({
  HARMFLOW_HOME: home,
  ...(usesPostgres && { DATABASE_URL: 'YOUR_DATABASE_URL' }),
});

const formatClientConfig = (harmflow: object): string => JSON.stringify({ mcpServers: { harmflow } }, null, 2);

/** For a POSIX shell. */
const quoteWord = (word: string): string => (/^[\w./:-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

export function formatStdioClientConfig(launch: GatewayLaunch, choices: GatewayLineChoices): string {
  const [command, ...args] = listCommandWords(launch, choices);
  return formatClientConfig({ command, args, env: buildEnvironment(launch) });
}

export function formatHttpGatewayCommand(launch: GatewayLaunch, choices: GatewayLineChoices): string {
  const variables = Object.entries({ ...buildEnvironment(launch), HARMFLOW_GATEWAY_TOKEN: 'YOUR_TOKEN' });
  const words = [...listCommandWords(launch, choices), '--port', `${HTTP_PORT}`];
  return [...variables.map(([name, value]) => `${name}=${quoteWord(value)}`), words.map(quoteWord).join(' ')].join(
    ' \\\n',
  );
}

export const HTTP_CLIENT_CONFIG = formatClientConfig({
  type: 'http',
  url: `http://127.0.0.1:${HTTP_PORT}/mcp`,
  headers: { Authorization: 'Bearer YOUR_TOKEN' },
});
