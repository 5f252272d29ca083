import { abortable, Channel } from '../shared/async';
import { noticeOf, type ContextUsage, type DoneReason, type Message, type TurnEvent } from '../shared/chat';
import { withSources } from '../shared/citations';
import { problemOf, WrenchyError, type Problem } from '../shared/errors';
import { distinct, msg, msgIn } from '../shared/i18n';
import { RECOGNISED } from '../shared/reading-marks';
import { modelKey } from '../shared/settings';
import type { Toolbox } from '../shared/tools';
import { fitAttachments } from './context/attachments';
import { fit } from './context/fit';
import { Calibration } from './context/tokens';
import { decoderFor } from './choose-decoder';
import { prefill } from './requests/send';
import { runLoop } from './loop';
import type { Ports } from './ports';
import { runShortcut, shortcutFor, turnWithoutModel } from './shortcuts/run';
import { Turn, type TurnInput } from './turn';
import { attachedIn } from './workspace/attached';
import { overviewOf } from './workspace/overview';
import { searchFor } from './workspace/passages';
import { Workspace } from './workspace/workspace';

const NO_TOOLS: Toolbox = { servers: [], tools: [], unavailable: [], missingFolders: [] };
const ANYTHING = 'notes';

/** Gives a model tools. The window, the command and the benchmarks all run their turns through this. */
export class AIService {
  private readonly calibrations = new Map<string, Calibration>();

  constructor(private readonly ports: Ports) {}

  /** The events of one turn. It never throws: the last event is always `done`, and says why. */
  run(input: TurnInput): AsyncIterable<TurnEvent> {
    const events = new Channel<TurnEvent>();
    void (async () => {
      let turn: Turn | undefined;
      let reason: DoneReason;
      let error: Problem | undefined;
      try {
        const send = (event: TurnEvent): void => events.push(event);
        const toolbox = this.toolbox(input);
        const match = await abortable(shortcutFor(input, this.ports, toolbox), input.signal);
        if (match) {
          turn = turnWithoutModel(input, this.ports, await toolbox, send);
          reason = await runShortcut(turn, match);
        } else {
          turn = await this.open(input, send, toolbox);
          reportTrouble(turn);
          reason = await runLoop(turn);
        }
      } catch (thrown) {
        reason = input.signal.aborted ? 'stopped' : 'error';
        if (reason === 'error') error = problemOf(thrown);
      }
      for (const text of distinct(turn?.warnings ?? [])) events.push(noticeOf(text));
      events.push({
        type: 'done',
        reason,
        text: turn ? withSources(turn.answer.trim(), turn.reply) : '',
        ...(error && { error }),
      });
      events.close();
    })();
    return events;
  }

  /** Loads the model and has it read all that comes before the next message. Nothing is sent to a remote model. */
  async headStart(input: TurnInput): Promise<void> {
    const turn = await this.open(withNextMessage(input), () => undefined);
    // The first search reads and embeds the folder.
    await searchFor(turn, ANYTHING);
    if (!turn.info.remote) await prefill(turn, () => decoderFor(turn).frame());
  }

  /** How much of the window is taken before the next message is written. The model is not involved. */
  async measure(input: TurnInput): Promise<ContextUsage> {
    const turn = await this.open(withNextMessage(input), () => undefined);
    return fit(decoderFor(turn).frame().layout, turn.exchanges, turn.window).usage;
  }

  private toolbox({ settings, serversOff, history }: TurnInput): Promise<Toolbox> {
    if (!settings.toolsOn) return Promise.resolve(NO_TOOLS);
    const isOn = (id: string): boolean => !serversOff?.includes(id);
    const toolbox = this.ports.tools.toolbox({ forAttachments: attachedIn(history).length > 0 }).then((all) => ({
      ...all,
      servers: all.servers.filter(({ id }) => isOn(id) && all.tools.some(({ server }) => server === id)),
      tools: all.tools.filter(({ server }) => isOn(server)),
      unavailable: all.unavailable.filter(({ server }) => isOn(server)),
    }));
    // The turn may end for another reason before anything waits for this.
    toolbox.catch(() => undefined);
    return toolbox;
  }

  private async open(input: TurnInput, send: (event: TurnEvent) => void, tools = this.toolbox(input)): Promise<Turn> {
    const { model } = input;
    if (!model) throw new WrenchyError('model-missing', msg('engine.noShortcutMatches'));
    const [info, toolbox] = await abortable(Promise.all([this.ports.model.describe(model), tools]), input.signal);
    const key = `${modelKey(model)} ${info.contextLength}`;
    const calibration = this.calibrations.get(key) ?? new Calibration();
    this.calibrations.set(key, calibration);
    const turn = new Turn({ ...input, model }, this.ports, info, toolbox, calibration, send);
    turn.workspace = await Workspace.open(toolbox, this.ports.tools, attachedIn(input.history));
    turn.skills = ((await this.ports.knowledge?.skills()) ?? []).filter(
      ({ name }) => !input.project?.skillsOff.includes(name),
    );
    const decoder = decoderFor(turn);
    turn.overview = await abortable(overviewOf(turn, decoder.listingTokens), input.signal);
    await fitAttachments(turn, decoder.frame().layout);
    return turn;
  }
}

function withNextMessage(input: TurnInput): TurnInput {
  const unwritten: Message = { id: '', parentId: null, role: 'user', createdAt: 0, parts: [], state: 'sent' };
  return { ...input, history: [...input.history, unwritten] };
}

/** A model whose tools are missing makes things up, so the user is told first. */
function reportTrouble(turn: Turn): void {
  const { missingFolders, unavailable } = turn.toolbox;
  if (missingFolders.length > 0) {
    throw new WrenchyError(
      'folder-missing',
      msg('engine.folderMissing', { missingFolders: missingFolders.join(' and ') }),
    );
  }
  const notices = unavailable.map((one) =>
    msg('engine.toolsNotAvailable', { server: one.server, cause: msgIn(one, 'cause') }),
  );
  for (const text of notices) if (!turn.wasTold(text)) turn.emit(noticeOf(text));
  if (
    !turn.canSee &&
    turn.current.attachments.some(({ images, text }) => images?.length && !text.includes(RECOGNISED))
  ) {
    const text = msg('engine.cannotSeeImages', { name: turn.input.model.name });
    turn.emit(noticeOf(text));
  }
}
