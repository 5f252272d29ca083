import { createRoot } from 'react-dom/client';
import 'primeicons/primeicons.css';
import './styles/base.css';
import './styles/shell.css';
import './styles/chat.css';
import './styles/markdown.css';
import './styles/panels.css';
import { App } from './App';
import { connect, report, useApp } from './state/app';
import { refreshChats } from './state/chats';
import { followTheme } from './theme';

window.addEventListener('unhandledrejection', (event) => (event.preventDefault(), report(event.reason)));
window.addEventListener('focus', () => void refreshChats());

await Promise.all([connect(), refreshChats()]);
await followTheme(useApp);
createRoot(document.getElementById('root') as HTMLElement).render(<App />);
