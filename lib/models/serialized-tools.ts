import { randomUUID } from 'node:crypto';

interface ChatTool {
  function: Record<string, unknown>;
}

export interface SerializedTools {
  /** Puts a placeholder where a request's body has its tools. */
  replaceTools(body: Record<string, unknown>): Record<string, unknown>;
  /** Puts their JSON in the placeholder's place, which gives the bytes that the whole body would have had. */
  restoreTools(body: string): string | Buffer<ArrayBuffer>;
}

/** The SDK wraps each tool anew for every request, but keeps its schema's object. */
function isSameTool({ function: a }: ChatTool, b: ChatTool | undefined): boolean {
  const keys = Object.keys(a);
  return keys.length === Object.keys(b?.function ?? {}).length && keys.every((key) => a[key] === b?.function[key]);
}

/**
 * Serialises one conversation's tools once, for OpenAI's chat format. They are most of each request, and the SDK
 * would serialise them twice every time.
 */
export function createSerializedTools(): SerializedTools {
  const known: { tools: ChatTool[]; placeholder: string; json: Buffer }[] = [];
  return {
    replaceTools(body) {
      if (!Array.isArray(body.tools)) return body;
      const tools: ChatTool[] = body.tools;
      let entry = known.find(
        (each) => each.tools.length === tools.length && tools.every((tool, at) => isSameTool(tool, each.tools[at])),
      );
      if (!entry) {
        // It is random and never sent, so no text of a conversation can hold it.
        entry = { tools, placeholder: randomUUID(), json: Buffer.from(JSON.stringify(tools)) };
        known.push(entry);
      }
      return { ...body, tools: entry.placeholder };
    },
    restoreTools(body) {
      for (const { placeholder, json } of known) {
        const quoted = `"${placeholder}"`;
        const at = body.lastIndexOf(quoted);
        if (at < 0) continue;
        return Buffer.concat([Buffer.from(body.slice(0, at)), json, Buffer.from(body.slice(at + quoted.length))]);
      }
      return body;
    },
  };
}
