import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import '@fontsource-variable/inter/wght.css';
import '@fontsource-variable/inter/wght-italic.css';
import 'primeicons/primeicons.css';
import 'primereact/resources/themes/lara-light-amber/theme.css';
import './styles/tokens.css';
import './styles/base.css';
import './styles/prime.css';
import './styles/common.css';
import './styles/shell.css';
import './styles/chat.css';
import './styles/changes.css';
import './styles/composer.css';
import './styles/markdown.css';
import './styles/panels.css';
import { App } from './App';
import { runCommand } from './commands';
import { Boundary } from './common/Boundary';
import { preloadParts } from './preload-parts';
import { connectSettings, useApp } from './state/app';
import { acceptBundles } from './state/bundles';
import { connectChats } from './state/chats';
import { report } from './state/notices';
import { seekOllama } from './state/ollama';
import { connectServers } from './state/servers';
import { followTheme } from './theme';

window.addEventListener('unhandledrejection', (event) => (event.preventDefault(), report(event.reason)));
window.electron.on('trouble', report);
window.electron.on('menu', runCommand);
acceptBundles();

/** Resolves when it is on screen, or soon if the window is hidden. */
function firstFrame(): Promise<unknown> {
  return new Promise((resolve) => {
    new PerformanceObserver(resolve).observe({ type: 'paint', buffered: true });
    setTimeout(resolve, 300);
  });
}

async function draw(): Promise<void> {
  followTheme(useApp);
  const root = createRoot(document.getElementById('root') as HTMLElement);
  flushSync(() =>
    root.render(
      <Boundary>
        <App />
      </Boundary>,
    ),
  );
  // The first frame needs none of these, and they would hold it up.
  await firstFrame();

  await Promise.all([connectServers(), seekOllama(), preloadParts()]);
}

// With its fonts there, the first frame is laid out once.
const fonts = ['Inter Variable', 'primeicons'].map((family) => document.fonts.load(`1em "${family}"`));

// Not a top-level await: a language's chunk imports this one, and the two would wait for each other.
void Promise.all([connectSettings(), connectChats(), ...fonts])
  .catch(report)
  .then(draw);
