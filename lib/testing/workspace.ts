import { afterEach, beforeEach } from 'vitest';
import { closeWorkspace, openWorkspace } from '../workspace/workspace';
import { scratchFolder } from './files';

/** Gives each test in a file a new workspace. */
export function workspacePerTest() {
  const current = {
    async restart() {
      await closeWorkspace(current.workspace);
      current.workspace = await openWorkspace(current.home.path);
    },
  };
  beforeEach(async () => {
    current.home = scratchFolder();
    current.workspace = await openWorkspace(current.home.path);
  });
  afterEach(async () => {
    await closeWorkspace(current.workspace);
    current.home.remove();
  });
  return current;
}
