'use server';

import { z } from 'zod';
import { type PlayMove, playMovesSchema } from '@/lib/scenario/play/moves';
import { parseUserInput } from '@/lib/support/errors';
import {
  findPlayableTools,
  loadPlanMoves,
  loadPlayView,
  type PlayableTools,
  type PlaySubject,
  type PlayView,
  playSubjectSchema,
} from '@/lib/workspace/play/play';
import { handleServerRequest, parseTrimmedString, type ServerActionResult } from '../answer';

export async function playMovesAction(subject: PlaySubject, moves: PlayMove[]): Promise<ServerActionResult<PlayView>> {
  return handleServerRequest((workspace) =>
    loadPlayView(workspace, parseUserInput(playSubjectSchema, subject), parseUserInput(playMovesSchema, moves)),
  );
}

export async function loadPlanMovesAction(
  subject: PlaySubject,
  kind: 'safe' | 'harmful',
): Promise<ServerActionResult<PlayMove[]>> {
  return handleServerRequest((workspace) =>
    loadPlanMoves(
      workspace,
      parseUserInput(playSubjectSchema, subject),
      parseUserInput(z.enum(['safe', 'harmful']), kind),
    ),
  );
}

export async function findPlayableToolsAction(
  subject: PlaySubject,
  query: string,
): Promise<ServerActionResult<PlayableTools>> {
  return handleServerRequest((workspace) =>
    findPlayableTools(workspace, parseUserInput(playSubjectSchema, subject), parseTrimmedString(query)),
  );
}
