import { config } from 'zod/v4/core';

// Zod otherwise tries `eval` as it builds its first schema, which the content security policy forbids.
config({ jitless: true });
