import darkTheme from 'primereact/resources/themes/lara-dark-amber/theme.css?url';
import lightTheme from 'primereact/resources/themes/lara-light-amber/theme.css?url';
import type { useApp } from './state/app';

/** Keeps the page in the chosen theme, or the system's. Returns the way to load PrimeReact's part of it. */
export function followTheme(app: typeof useApp): () => void {
  const system = matchMedia('(prefers-color-scheme: dark)');
  const link = Object.assign(document.createElement('link'), { rel: 'stylesheet' });
  const apply = (): void => {
    const { theme } = app.getState().settings;
    const name = theme === 'system' ? (system.matches ? 'dark' : 'light') : theme;
    if (document.documentElement.dataset.theme === name) return;
    document.documentElement.dataset.theme = name;
    link.href = name === 'dark' ? darkTheme : lightTheme;
  };
  apply();
  system.addEventListener('change', apply);
  app.subscribe(apply);
  return () => document.head.prepend(link);
}
