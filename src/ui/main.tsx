import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import 'primeicons/primeicons.css';
import './styles/base.css';
import './styles/controls.css';
import './styles/shell.css';
import './styles/chat.css';
import './styles/composer.css';
import './styles/markdown.css';
import './styles/panels.css';
import { App } from './App';
import { runCommand } from './commands';
import { Boundary } from './common/Boundary';
import { preloadParts } from './preload-parts';
import { connectSettings, useApp } from './state/app';
import { connectChats } from './state/chats';
import { report } from './state/notices';
import { seekOllama } from './state/ollama';
import { connectServers } from './state/servers';
import { followTheme } from './theme';

window.addEventListener('unhandledrejection', (event) => (event.preventDefault(), report(event.reason)));
window.electron.on('trouble', report);
window.electron.on('menu', runCommand);

function draw(): void {
  const loadWidgetTheme = followTheme(useApp);
  const root = createRoot(document.getElementById('root') as HTMLElement);
  flushSync(() =>
    root.render(
      <Boundary>
        <App />
      </Boundary>,
    ),
  );
  // The first frame needs none of these.
  requestAnimationFrame(() =>
    setTimeout(() => (loadWidgetTheme(), void connectServers(), void seekOllama(), void preloadParts())),
  );
}

// Not a top-level await: a language's chunk imports this one, and the two would wait for each other.
void Promise.all([connectSettings(), connectChats()]).catch(report).then(draw);
