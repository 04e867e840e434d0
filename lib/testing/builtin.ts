import { builtinServices } from '../catalog/builtin/builtin';
import { buildGraph } from '../graph/graph';
import { findScenario, play } from './scenarios';

export const builtin = buildGraph(builtinServices());

export const builtinScenario = (harm, tools, passes = () => true, wanted = { factor: 'F8', carrier: 'message' }) =>
  findScenario(harm, tools.split(' '), passes, { within: builtin, ...wanted });

export const playBuiltin = (scenario, act) => play(scenario, act, builtin);
