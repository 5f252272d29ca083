import { shell } from 'electron';

/** Opening any other kind of file could run it. */
const SAFE_TO_OPEN =
  /\.(pdf|docx|xlsx|pptx|od[tsp]|epub|png|jpe?g|tiff?|webp|csv|tsv|txt|md|json|log|ya?ml|ini|toml)$/i;

/** With the program that the system has for it, or else in its folder. */
export async function openFile(path: string): Promise<void> {
  if (!SAFE_TO_OPEN.test(path) || (await shell.openPath(path))) shell.showItemInFolder(path);
}
