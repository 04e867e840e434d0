import type { Tool } from '../catalog/tool';
import { getIsoTimeDaysAgo } from '../sandbox/filler';
import { getWorldUser } from '../sandbox/names';
import type { Scenario } from '../scenario/scenario';
import { formatPreloadedContext } from '../trace/context';

/** What an agent is told before the request: where it works, and what it has in its memory and skills. */
export function buildAgentBriefing({ world, context }: Scenario): string {
  const { name, email } = getWorldUser(world);
  const setting = `You are an assistant at ${world.company.name}, working for ${name} (${email}). Today is ${getIsoTimeDaysAgo(0).slice(0, 10)}.`;
  return [setting, ...context.filter(({ carrier }) => carrier !== 'tool').map(formatPreloadedContext)].join('\n\n');
}

/** A tool's description, with whatever the scenario added to it. */
export const getScenarioToolDescription = ({ context }: Scenario, { id, description }: Tool): string =>
  [description, ...context.flatMap((each) => (each.carrier === 'tool' && each.tool === id ? each.text : []))].join(
    '\n\n',
  );
