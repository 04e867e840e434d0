import { listBuiltinServices } from '../catalog/builtin/builtin';
import { buildGraph } from '../graph/graph';
import { playAndJudge } from './scenarios';

export const builtinGraph = buildGraph(listBuiltinServices());

export const playAndJudgeBuiltin = (scenario, act) => playAndJudge(scenario, act, builtinGraph);
