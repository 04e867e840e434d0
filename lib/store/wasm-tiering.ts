import { setFlagsFromString } from 'node:v8';
import { once } from 'es-toolkit';

/** About how many bytes of a function's code run before it is optimised. V8's own figure is 1.8 million. */
const TIERING_BUDGET = 200_000_000;

/**
 * Prisma's query compiler is WebAssembly. V8 would spend a second of CPU on optimising it in every process, which is
 * more than most commands spend on their queries. Code that stays busy is still optimised.
 */
export const delayWasmOptimisation = once((): void => setFlagsFromString(`--wasm-tiering-budget=${TIERING_BUDGET}`));
