import type { EngineReply, EngineRequest, EngineSettings } from '../protocol/engine-messages';
import { messageOf } from '../protocol/user-error';
import { Engine } from './engine';
import { serveLearning } from './learning-requests';

/** The engine's end of the editor's messages. */
export class EngineServer {
  private settings?: EngineSettings;
  private paused = false;
  private opening?: Promise<Engine>;
  private readonly questions = new Map<number, AbortController>();

  constructor(
    private readonly folders: string[],
    private readonly reply: (message: EngineReply) => void,
  ) {}

  /** It never rejects. */
  async receive(request: EngineRequest): Promise<void> {
    try {
      await this.serve(request);
    } catch (error) {
      const message = messageOf(error);
      this.reply('id' in request ? { type: 'failure', id: request.id, message } : { type: 'warning', message });
    }
  }

  async close(): Promise<void> {
    await (await this.opening)?.close();
  }

  private async serve(request: EngineRequest): Promise<void> {
    switch (request.type) {
      case 'configure': {
        const wasOpen = this.opening !== undefined;
        this.settings = request.settings;
        const engine = await this.open();
        if (wasOpen) engine.configure(request.settings);
        return;
      }
      case 'ask':
        return this.ask(request);
      case 'cancel':
        this.questions.get(request.id)?.abort();
        return;
      case 'unsaved':
        (await this.open()).workspace.setUnsaved(request.file, request.text, request.root);
        return;
      case 'pause':
        this.paused = request.paused;
        (await this.open()).workspace.pause(request.paused);
        return;
      case 'report':
        this.reply({ ...request, report: await (await this.open()).workspace.report(true) });
        return;
      case 'text': {
        const text = await (await this.open()).textOf(request.file, request.root);
        this.reply({ type: 'text', id: request.id, text });
        return;
      }
      default:
        this.reply(await serveLearning((await this.open()).learning, request, this.reply));
    }
  }

  private async ask({ id, question, scope, top }: Extract<EngineRequest, { type: 'ask' }>): Promise<void> {
    const cancel = new AbortController();
    const { signal } = cancel;
    this.questions.set(id, cancel);
    try {
      const engine = await this.open();
      const result = await engine.ask(question, {
        scope,
        top,
        signal,
        early: true,
        onPassages: (passages) => this.reply({ type: 'passages', id, passages }),
      });
      if (!signal.aborted) this.reply({ type: 'result', id, result });
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      this.questions.delete(id);
    }
  }

  /** A folder that was missing may be there at the next request, so a failure to open is not kept. */
  private open(): Promise<Engine> {
    return (this.opening ??= Engine.open(this.folders, {
      ...this.settings,
      watch: true,
      warn: (message) => this.reply({ type: 'warning', message }),
      onProgress: (coverage) => this.reply({ type: 'progress', paused: this.paused, ...coverage }),
    }).catch((error: unknown) => {
      this.opening = undefined;
      throw error;
    }));
  }
}
