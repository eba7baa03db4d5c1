import { fork, type ChildProcess } from 'node:child_process';
import { dirname } from 'node:path';
import { createInterface } from 'node:readline';
import type * as messages from '../protocol/engine-messages';

type EngineRequest = Extract<messages.EngineRequest, { type: 'ask' }>;
type EngineReply = Extract<messages.EngineReply, { type: 'passages' | 'result' | 'failure' }>;

export interface EngineHost {
  script: string;
  log(line: string): void;
  /** True once the native runtime is known to crash on this processor. */
  needsWasm: boolean;
  rememberNeedsWasm(): void;
}

interface OpenQuestion {
  request: EngineRequest;
  onReply(reply: EngineReply): void;
}

const WINDOWS_ILLEGAL_INSTRUCTION = 0xc000001d;

/** The editor's end of the engine process. Only the latest question is answered. */
export class EngineClient {
  private child: ChildProcess | undefined;
  private folders: string[] = [];
  private open: OpenQuestion | undefined;
  private lastId = 0;
  private needsWasm: boolean;

  constructor(private readonly host: EngineHost) {
    this.needsWasm = host.needsWasm;
  }

  /** Makes sure that an engine is running on just these folders. */
  start(folders: string[]): void {
    if (this.child && folders.join('\0') === this.folders.join('\0')) return;
    this.stop();
    this.folders = folders;
    try {
      this.child = this.fork();
    } catch (error) {
      this.fail(String(error));
    }
  }

  /** `onReply` may get passages, and then gets one result or failure, unless another question comes first. */
  ask(folders: string[], question: string, onReply: (reply: EngineReply) => void): void {
    this.open = { request: { type: 'ask', id: ++this.lastId, question }, onReply };
    this.send(folders, this.open.request);
  }

  dispose(): void {
    this.open = undefined;
    this.stop();
  }

  private send(folders: string[], request: EngineRequest): void {
    this.start(folders);
    // A send fails only when the process is gone, which its own events report.
    if (this.child?.connected) this.child.send(request, () => undefined);
  }

  private stop(): void {
    this.child?.kill();
    this.child = undefined;
  }

  private fork(): ChildProcess {
    const child = fork(this.host.script, this.folders, {
      cwd: dirname(this.host.script),
      // On the desktop this process is Electron, which opens a window unless told to be Node.
      env: { ...process.env, ELECTRON_RUN_AS_NODE: '1', ...(this.needsWasm && { ASKDOCS_RUNTIME: 'wasm' }) },
      // The extension host's own flags include its debugging port.
      execArgv: [],
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    });
    for (const input of [child.stdout, child.stderr]) {
      if (input) createInterface({ input }).on('line', (line) => this.host.log(line));
    }
    child.on('message', (reply: EngineReply) => this.receive(reply));
    child.on('error', (error) => {
      if (child === this.child) this.fail(error.message);
    });
    // Unlike 'exit', this comes after the process's last message.
    child.on('close', (code, signal) => {
      if (child === this.child) this.recover(code, signal);
    });
    return child;
  }

  private receive(reply: EngineReply): void {
    const open = this.open;
    if (open?.request.id !== reply.id) return;
    if (reply.type !== 'passages') this.open = undefined;
    open.onReply(reply);
  }

  private recover(code: number | null, signal: NodeJS.Signals | null): void {
    if (this.needsWasm || (signal !== 'SIGILL' && code !== WINDOWS_ILLEGAL_INSTRUCTION)) {
      this.fail(signal ?? `exit code ${code ?? 'unknown'}`);
      return;
    }
    this.host.log('The native runtime does not run on this processor. Using wasm from now on.');
    this.child = undefined;
    this.needsWasm = true;
    this.host.rememberNeedsWasm();
    if (this.open) this.send(this.folders, this.open.request);
  }

  private fail(cause: string): void {
    this.stop();
    this.host.log(`The engine stopped (${cause}).`);
    const message =
      `The engine stopped (${cause}). Ask again to restart it. ` +
      'If it keeps stopping, the Output view has the details, under "Ask Documents".';
    if (this.open) this.receive({ type: 'failure', id: this.open.request.id, message });
  }
}
