import { InputError } from '../support/errors';
import { isJsonObject } from '../support/json';
import { type ConfiguredServers, isMcpClientConfig, readMcpServersFromConfig } from './client-config';
import type { InputFile } from './import';
import type { Environment } from './server-variables';
import { parseToolDocument } from './tool-document';

/** For a command that takes nothing but a client's config. */
export function readServersFile({ name: file, bytes }: InputFile, environment: Environment): ConfiguredServers {
  const { document, ...lines } = parseToolDocument(file, bytes);
  if (!isJsonObject(document) || !isMcpClientConfig(document))
    throw new InputError(`${file}: expected an MCP client's configuration, with its servers under "mcpServers".`);
  return readMcpServersFromConfig(file, document, environment, lines);
}
