import type { useApp } from './state/app';

/** Keeps the page in the chosen theme, or the system's. */
export function followTheme(app: typeof useApp): void {
  const system = matchMedia('(prefers-color-scheme: dark)');
  const apply = (): void => {
    const { theme } = app.getState().settings;
    const name = theme === 'system' ? (system.matches ? 'dark' : 'light') : theme;
    if (document.documentElement.dataset.theme !== name) document.documentElement.dataset.theme = name;
  };
  apply();
  system.addEventListener('change', apply);
  app.subscribe(apply);
}
