import { config } from 'zod/v4/core';
import { holdPageRequestsWhileAway } from './components/ui/server-connection';

// Zod otherwise tries `eval` as it builds its first schema, which the content security policy forbids.
config({ jitless: true });

holdPageRequestsWhileAway();
