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
import { connect, useApp, wakeBackEnd } from './state/app';
import { connectChats } from './state/chats';
import { report } from './state/notices';
import { followTheme } from './theme';

window.addEventListener('unhandledrejection', (event) => (event.preventDefault(), report(event.reason)));
window.electron.on('trouble', report);
window.electron.on('menu', runCommand);

// Not a top-level await: a language's chunk imports this one, and the two would wait for each other.
void Promise.all([connect(), connectChats().catch(report)]).then(() => {
  const loadWidgetTheme = followTheme(useApp);
  flushSync(() => createRoot(document.getElementById('root') as HTMLElement).render(<App />));
  // The first frame needs neither.
  requestAnimationFrame(() => setTimeout(() => (loadWidgetTheme(), void wakeBackEnd())));
});
