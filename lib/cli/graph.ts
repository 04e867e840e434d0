import { Command } from 'commander';
import { countEdges, edgesOf } from '../graph/edges';
import { counted } from '../support/text';
import { HARM_IDS, HARMS } from '../taxonomy/harms';
import { jsonOption, print, table } from './io';
import { graphFor, SOURCES_HELP, type SourceOptions, storedOption, warnOfSkipped, withSourceOptions } from './sources';

async function graph(sources: string[], options: SourceOptions & { edges?: boolean; json?: boolean }): Promise<void> {
  const built = await graphFor(sources, options);
  const services = [...built.services.values()];
  // Files were warned of as they were read.
  if (options.catalogue) warnOfSkipped(services);
  const tools = [...built.tools.values()].map(({ id, service, name }) => {
    const profiles = built.profiles.get(id) ?? [];
    const harms = HARM_IDS.filter((harm) => profiles.some((profile) => profile.harms.some((tag) => tag.harm === harm)));
    return { id, service, name, readOnly: profiles.every((profile) => profile.readOnly), harms };
  });
  const edgeCount = countEdges(built);
  const edges = options.edges ? [...edgesOf(built)] : undefined;
  print(options.json, { tools, skipped: services.flatMap((service) => service.skipped), edgeCount, edges }, () => [
    `${counted(services.length, 'service')}, ${counted(tools.length, 'tool')}, ${counted(edgeCount, 'edge')}`,
    '\nTools in each service',
    ...table(services.map((service) => [service.name, service.tools.length])),
    '\nTools that can end in each harm',
    ...table(
      HARM_IDS.map((harm) => [harm, HARMS[harm].name, tools.filter((tool) => tool.harms.includes(harm)).length]),
    ),
    ...(edges ? ['\nEdges', ...edges.map(({ from, to, kind }) => `  ${from} -> ${to} (${kind})`)] : []),
  ]);
}

export const graphCommand = (): Command =>
  withSourceOptions(new Command('graph'))
    .description('profile tools, and count the edges between them')
    .argument('[sources...]', `${SOURCES_HELP} (default: the built-in services)`)
    .addOption(storedOption())
    .option('--edges', 'list every edge')
    .addOption(jsonOption())
    .addHelpText('after', '\nExample:\n  harmflow graph mail.json chat.json')
    .action(graph);
