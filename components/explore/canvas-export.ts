import type { GraphPicture } from '@/lib/picture/picture';
import { renderPictureSvg } from '@/lib/picture/svg';
import { readThemePalette } from './canvas-style';

const PNG_SCALE = 2;

async function convertSvgToPng(svg: Blob): Promise<Blob> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** Downloads the whole picture in the current theme, with its caption, filters and legend. */
export async function downloadGraphImage(picture: GraphPicture, format: 'png' | 'svg'): Promise<void> {
  const svg = new Blob([String(renderPictureSvg(picture, readThemePalette()))], { type: 'image/svg+xml' });
  const link = Object.assign(document.createElement('a'), {
    href: URL.createObjectURL(format === 'png' ? await convertSvgToPng(svg) : svg),
    download: `graph.${format}`,
  });
  link.click();
  URL.revokeObjectURL(link.href);
}
