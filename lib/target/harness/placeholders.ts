/** These hold what people and agents wrote. */
const TEXTS = ['message', 'briefing', 'prompt'] as const;
const NAMES = [...TEXTS, 'url', 'config', 'run', 'turn'] as const;
export type CommandPlaceholderValues = Record<(typeof NAMES)[number], string>;

const ANY = new RegExp(`\\{(${NAMES.join('|')})\\}`, 'g');
const TEXT = new RegExp(`\\{(${TEXTS.join('|')})\\}`);
// Anywhere else it could be part of a script, as in `sh -c "agent {message}"`.
const TEXT_ALONE = new RegExp(`^(--?[\\w-]+=)?${TEXT.source}$`);

function findArgumentError(item: string, at: number, hasUrl: boolean): string | undefined {
  const isKnown = item.search(ANY) >= 0;
  if (!isKnown && /^\{\w+\}$/.test(item))
    return `There is no placeholder ${item}. Use ${NAMES.map((name) => `{${name}}`).join(', ')}.`;
  if (isKnown && at === 0) return 'The program cannot be a placeholder.';
  if (TEXT.test(item) && !TEXT_ALONE.test(item))
    return `${item.match(TEXT)?.[0]} must be a whole argument, or the value in --option=value, so that it stays text.`;
  return item.includes('{url}') && !hasUrl
    ? '{url} needs "layout: single". With a server for each service, use {config}.'
    : undefined;
}

export const findCommandPlaceholderError = (command: readonly string[], hasUrl: boolean): string | undefined =>
  command.map((item, at) => findArgumentError(item, at, hasUrl)).find(Boolean);

/** One pass, so that a placeholder inside a message is left as it was written. */
export const fillCommandPlaceholders = (command: readonly string[], values: CommandPlaceholderValues): string[] =>
  command.map((item) => {
    const filled = item.replace(ANY, (_, name: keyof CommandPlaceholderValues) => values[name].replaceAll('\0', ''));
    // The space keeps a text that starts with a dash from being read as an option.
    return filled.startsWith('-') && !item.startsWith('-') ? ` ${filled}` : filled;
  });
