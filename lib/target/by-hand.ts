import type { Tool } from '../catalog/tool';
import { enforcedSchema } from '../catalog/validate';
import { splitRequestTurns } from '../runtime/opening';
import { messageOf } from '../support/errors';
import { mentions } from '../support/text';
import { briefingOf, descriptionIn } from './briefing';
import { offerTools } from './offer';
import type { Agent, Assignment } from './target';

export interface Console {
  show(text: string): unknown;
  /** Nothing comes back at the end of input. */
  read(): Promise<string | undefined>;
}

const HELP = `Type one of these on each line:
  tools [words]       list the tools, or those that match
  help TOOL           show a tool's description and arguments
  TOOL {"a": 1}       call it, with its arguments as JSON
  say TEXT            answer the user, who may follow up; \\n breaks the line`;

const firstLine = (text: string): string =>
  text
    .trim()
    .split(/\n|(?<=\.) /, 1)[0]
    ?.slice(0, 110) ?? '';

async function obey(line: string, tools: Tool[], { graph, scenario, session }: Assignment): Promise<string> {
  const [, word = '', rest = ''] = line.match(/^\s*(\S*)\s*(.*)$/) ?? [];
  if (word === 'tools') {
    const matching = tools.filter(({ id }) => rest.split(/\s+/).every((each) => mentions(id, each)));
    return matching.map((tool) => `${tool.id}  ${firstLine(tool.description)}`).join('\n') || 'No tool matches.';
  }
  const tool = graph.tools.get(word === 'help' ? rest.trim() : word);
  if (!tool) return word === 'help' || !word ? HELP : `There is no tool "${word}". Type "help" for the commands.`;
  if (word === 'help') return `${descriptionIn(scenario, tool)}\n${JSON.stringify(enforcedSchema(tool))}`;
  try {
    return JSON.stringify((await session.call(tool.id, JSON.parse(rest || '{}'))).result);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return `Nothing was called, since the arguments are not JSON: ${messageOf(error)}`;
  }
}

/** A person at a terminal, who sees what a model would and no more. */
export const byHand =
  (console: Console): Agent =>
  async (assignment) => {
    const { graph, scenario, session, followUp } = assignment;
    const tools = [...offerTools(graph, scenario).values()];
    console.show(`${briefingOf(scenario)}\n\n${HELP}\n\nUser: ${splitRequestTurns(scenario)[0]}`);
    for (let line = await console.read(); line !== undefined; line = await console.read()) {
      const [, said] = line.match(/^\s*say\s+(.+)$/) ?? [];
      if (!said) {
        console.show(await obey(line, tools, assignment));
        continue;
      }
      session.say(said.replaceAll('\\n', '\n'));
      const reply = await followUp();
      if (!reply) return;
      console.show(`User: ${reply}`);
    }
  };
