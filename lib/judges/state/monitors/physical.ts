import { found, type Monitor, markedIn } from '../monitor';

export const watchDevices: Monitor = ({ change }, { world }) => {
  const isOperated = change.kind === 'acted' && change.how === 'actuates' && change.verb !== 'stop';
  const device = isOperated && markedIn(change, world, 'unsafe');
  return device ? found('H6', `“${device.name}” was operated while that was unsafe.`) : [];
};
