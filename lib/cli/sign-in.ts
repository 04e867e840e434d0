import { Command } from 'commander';
import { isAccessTokenSet } from '../access/access-token';
import { createSignInUrl } from '../access/sign-in-codes';
import { InputError } from '../support/errors';
import { printLine } from './io';
import { createHostOption, createPortOption, formatServerOrigin } from './web-options';

export const createSignInCommand = (): Command =>
  new Command('sign-in')
    .description('print a new address that signs a browser in to the web app')
    .addOption(createHostOption('where the web app listens'))
    .addOption(createPortOption("the web app's port", 1))
    .addHelpText('after', '\nExamples:\n  harmflow sign-in\n  harmflow sign-in --port 8080')
    .action(({ host, port }: { host: string; port: number }) => {
      if (isAccessTokenSet()) throw new InputError('While HARMFLOW_TOKEN is set, sign in with its value.');
      printLine(createSignInUrl(formatServerOrigin(host, port)));
    });
