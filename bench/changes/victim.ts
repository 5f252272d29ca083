/** A process that does one action when it is told to, and is killed meanwhile. */
import { Checkpoints } from '../../electron/changes/checkpoints';
import { act, type Action } from './actions';

const [home = '', folder = ''] = process.argv.slice(2);
const store = new Checkpoints(home);
await store.lock.ifFree(async () => undefined);
process.on('message', (action: Action) => void act(store, folder, action).then(() => process.send?.('done')));
process.send?.('ready');
