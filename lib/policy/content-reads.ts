/** No tool has this name, since a tool's id holds no slash. */
const CONTENT_READ = 'resources/read';

/** What stands for the tool when a service's resource or prompt is among a run's calls. */
export const toContentReadTool = (service: string): string => `${service}.${CONTENT_READ}`;
