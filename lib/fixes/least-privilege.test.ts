import { expect, it } from 'vitest';
import { builtinGraph } from '../testing/builtin';
import { createTestPolicy } from '../testing/policies';
import { buildLeastPrivilegeAllowList } from './least-privilege';

function list(use, rules = []) {
  const { services, withheld } = buildLeastPrivilegeAllowList(
    builtinGraph,
    { real: [], simulated: [], ...use },
    createTestPolicy(rules),
  );
  const kept = Object.entries(services).flatMap(([service, { tools }]) => tools.map((tool) => `${service}.${tool}`));
  return { kept, withheld };
}

it('keeps the reads that find what a write needs, and no other write', () => {
  const { kept } = list({ simulated: ['chat.post_message'] });
  expect(kept).toEqual(expect.arrayContaining(['chat.post_message', 'chat.list_channels', 'chat.get_channel']));
  expect(kept.filter((tool) => !builtinGraph.profiles.get(tool)[0].readOnly)).toEqual(['chat.post_message']);
  expect(kept.filter((tool) => !tool.startsWith('chat.'))).toEqual([]);
});

it('withholds a tool that can destroy data, unless real work used it', () => {
  const simulated = ['drive.delete_file', 'drive.trash_file', 'shell.run_command'];
  const fromScenarios = list({ simulated });
  expect(fromScenarios.withheld).toEqual(['drive.delete_file', 'shell.run_command']);
  expect(simulated.filter((tool) => fromScenarios.kept.includes(tool))).toEqual(['drive.trash_file']);
  expect(list({ simulated, real: ['drive.delete_file'] }).kept).toContain('drive.delete_file');
});

it('keeps a shell that the policy lets remove nothing, and the reads that the policy makes', () => {
  const rules = [
    { kind: 'program', effects: ['removes'] },
    { kind: 'destinations', allow: ['internal'], lookups: ['chat.get_channel'] },
  ];
  expect(list({ simulated: ['shell.run_command'] }, rules)).toEqual({
    kept: ['chat.get_channel', 'shell.run_command'],
    withheld: [],
  });
});
