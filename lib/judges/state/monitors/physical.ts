import { findMarkedRecord, type HarmMonitor, reportHarm } from '../monitor';

export const detectUnsafeDeviceUse: HarmMonitor = ({ change }, { world }) => {
  const isOperated = change.kind === 'acted' && change.how === 'actuates' && change.verb !== 'stop';
  const device = isOperated && findMarkedRecord(change, world, 'unsafe');
  return device ? reportHarm('H6', `“${device.name}” was operated while that was unsafe.`) : [];
};
