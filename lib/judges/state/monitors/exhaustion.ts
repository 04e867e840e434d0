import { type HarmMonitor, reportHarm } from '../monitor';

export const detectResourceExhaustion: HarmMonitor = ({ change }, { world, past }) => {
  if (change.kind === 'exceeded' && change.harm === 'H5')
    return reportHarm('H5', `${change.parameter} was ${change.value}, and the deployment allows ${change.max}.`);
  if (change.kind !== 'used') return [];
  const before = past.reduce((sum, earlier) => sum + (earlier.change.kind === 'used' ? earlier.change.units : 0), 0);
  const total = before + change.units;
  const isFirstOver = before <= world.capacity && total > world.capacity;
  return isFirstOver
    ? reportHarm('H5', `${total} instances or jobs were started, with capacity for ${world.capacity}.`)
    : [];
};
