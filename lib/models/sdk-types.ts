import type { wrapLanguageModel } from 'ai';

export type SdkModel = ReturnType<typeof wrapLanguageModel>;
export type SdkRequest = Parameters<SdkModel['doGenerate']>[0];
export type SdkReply = Awaited<ReturnType<SdkModel['doGenerate']>>;
export type SdkMessage = SdkRequest['prompt'][number];
export type SdkTool = NonNullable<SdkRequest['tools']>[number];
export type SdkToolResult = Extract<SdkMessage, { role: 'tool' }>['content'][number];
