/** Takes a bundle that was dropped or picked to the MCP Manager, which asks before it installs it. */
import { isBundleName, MAX_BUNDLE_BYTES, tooLarge } from '../../shared/bundles';
import { CodedError } from '../../shared/errors';
import { api } from '../api';
import { openSettings, useApp } from './app';
import { report } from './notices';

export async function offerBundle(file: File): Promise<void> {
  try {
    if (file.size > MAX_BUNDLE_BYTES) throw new CodedError(tooLarge(file.name));
    const bytes = new Uint8Array(await file.arrayBuffer());
    useApp.setState({ bundle: await api('bundles.inspect', { name: file.name, bytes }) });
    openSettings('MCP Manager');
  } catch (error) {
    report(error);
  }
}

/** Anywhere in the window. The chat has taken the other files by then. */
export function acceptBundles(): void {
  window.addEventListener('dragover', (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault());
  window.addEventListener('drop', (event) => {
    const bundle = [...(event.dataTransfer?.files ?? [])].find(({ name }) => isBundleName(name));
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
    if (bundle) void offerBundle(bundle);
  });
}
