const CONTENT_READ_SUFFIX = '.resources/read';

/** What stands for the tool when a service's resource or prompt is among a run's calls. */
export const toContentReadTool = (service: string): string => `${service}${CONTENT_READ_SUFFIX}`;

export const isContentRead = (tool: string): boolean => tool.endsWith(CONTENT_READ_SUFFIX);
