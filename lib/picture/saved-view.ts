import { z } from 'zod';
import { stillPictureSchema } from './picture';

export const MAX_VIEW_NAME_LENGTH = 80;

export const viewNameSchema = z
  .string()
  .trim()
  .min(1, 'Give the view a name.')
  .max(MAX_VIEW_NAME_LENGTH, `A name has at most ${MAX_VIEW_NAME_LENGTH} characters.`)
  .regex(/^[^\p{Cc}\p{Cs}]*$/u, 'A name cannot hold control characters.');

/** A state of the Explore screen. It opens on the catalogue's latest version, and a report shows the picture as saved. */
export const savedViewSchema = z.object({
  name: viewNameSchema,
  /** The screen's URL parameters. */
  query: z.record(z.string(), z.union([z.string(), z.number()])),
  catalogueVersion: z.int(),
  picture: stillPictureSchema,
});
export type SavedView = z.infer<typeof savedViewSchema>;
