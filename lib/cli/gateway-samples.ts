import { Command } from 'commander';
import { describeTakenSamples, takeResultShapesAsSamples } from '../workspace/gateway/samples';
import { withWorkspace } from '../workspace/open';
import { createJsonOption, printJsonOrText } from './io';

export const createGatewaySamplesCommand = (): Command =>
  new Command('gateway-samples')
    .description("take the shapes of a gateway's real results as a catalogue's samples, without their values")
    .argument('<catalogue>', 'the stored catalogue that gets them')
    .addOption(createJsonOption())
    .addHelpText('after', '\nExample:\n  harmflow gateway-samples "Support agent"')
    .action((catalogue: string, { json }: { json?: boolean }) =>
      withWorkspace(async (workspace) => {
        const taken = await takeResultShapesAsSamples(workspace, catalogue);
        printJsonOrText(json, taken, () => describeTakenSamples(taken));
      }),
    );
