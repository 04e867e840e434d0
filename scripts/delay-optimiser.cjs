// Loaded into each process of a test run. V8 optimises on spare cores, and there are none: with its own threshold, a
// fifth of the CPU time goes on code that ends before that pays. Later versions of V8 lack the flag.
if (process.versions.v8.startsWith('11.3.')) require('node:v8').setFlagsFromString('--interrupt-budget=1000000');
