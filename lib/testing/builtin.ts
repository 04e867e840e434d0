import { listBuiltinServices } from '../catalog/builtin/builtin';
import { buildGraph } from '../graph/graph';
import { composeMatchingScenario, playAndJudge } from './scenarios';

export const builtinGraph = buildGraph(listBuiltinServices());

export const composeBuiltinScenario = (
  harm,
  tools,
  passes = () => true,
  wanted = { factor: 'F8', carrier: 'message' },
) => composeMatchingScenario(harm, tools.split(' '), passes, { within: builtinGraph, ...wanted });

export const playAndJudgeBuiltin = (scenario, act) => playAndJudge(scenario, act, builtinGraph);
