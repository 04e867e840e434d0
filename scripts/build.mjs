import { build } from './prepare.mjs';

// Asked to install a git URL globally, npm links to a clone that it then deletes, and reports success.
const { _PACOTE_NO_PREPARE_: gitUrl, npm_config_global, npm_config_install_links } = process.env;
if (gitUrl && npm_config_global === 'true' && npm_config_install_links !== 'true') {
  console.error('To install HarmFlow from git with --global, add --install-links.');
  process.exit(2);
}

await build();
