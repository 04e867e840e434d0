import { Command } from 'commander';
import { createSignInAddress } from '../access/codes';
import { isLocked } from '../access/lock';
import { InputError } from '../support/errors';
import { say } from './io';
import { formatOrigin, hostOption, portOption } from './web-options';

export const signInCommand = (): Command =>
  new Command('sign-in')
    .description('print a new address that signs a browser in to the web app')
    .addOption(hostOption('where the web app listens'))
    .addOption(portOption("the web app's port", 1))
    .addHelpText('after', '\nExamples:\n  harmflow sign-in\n  harmflow sign-in --port 8080')
    .action(({ host, port }: { host: string; port: number }) => {
      if (isLocked()) throw new InputError('While HARMFLOW_TOKEN is set, sign in with its value.');
      say(createSignInAddress(formatOrigin(host, port)));
    });
