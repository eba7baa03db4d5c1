import type { ChildProcess } from 'node:child_process';
import { isDeepStrictEqual } from 'node:util';
import type { EngineReply, EngineRequest } from '../protocol/engine-messages';
import type { LearningReply, LearningRequest } from '../protocol/learning-messages';
import { messageOf, UserError } from '../protocol/user-error';
import { forkScript, type ProcessHost } from './fork-script';

type Request = EngineRequest | LearningRequest;
type Reply = EngineReply | LearningReply;

/** The reply that ends each kind of request. */
interface Endings {
  ask: 'result';
  report: 'report';
  text: 'text';
  correct: 'changed';
  listCorrections: 'corrections';
  deleteCorrections: 'changed';
  exportCorrections: 'changed';
  importCorrections: 'changed';
  reset: 'changed';
  finetune: 'tuned';
}

type WithoutId<T> = T extends unknown ? Omit<T, 'id'> : never;
export type Call = WithoutId<Extract<Request, { type: keyof Endings }>>;
export type Ending<C extends Call> = Extract<Reply, { type: Endings[C['type']] }>;
export type Interim = Extract<Reply, { type: 'passages' | 'tuning' }>;
export type Notice = Exclude<Reply, { id: number }> | { type: 'stopped'; message: string };

export interface CallOptions {
  signal?: AbortSignal;
  onInterim?: (reply: Interim) => void;
}

export interface EngineHost extends ProcessHost {
  rememberNeedsWasm(): void;
}

interface Pending extends CallOptions {
  request: Request;
  resolve(reply: Reply): void;
  reject(error: Error): void;
}

const WINDOWS_ILLEGAL_INSTRUCTION = 0xc000001d;

/** The editor's end of an engine process on these folders. The process starts when needed, and again if it has died. */
export class EngineClient {
  private child: ChildProcess | undefined;
  private readonly pending = new Map<number, Pending>();
  private readonly standing = new Map<string, Request>();
  private lastId = 0;

  constructor(
    private readonly host: EngineHost,
    private readonly folders: string[],
    private readonly onNotice: (notice: Notice) => void,
  ) {}

  /** A message that holds until another has its key. It is sent when it is news, and to each new process. */
  tell(key: string, message: Request): void {
    if (isDeepStrictEqual(this.standing.get(key), message)) return;
    this.standing.set(key, message);
    this.send(message);
  }

  start(): void {
    if (this.child) return;
    try {
      this.child = this.fork();
    } catch (error) {
      this.fail(messageOf(error));
    }
    for (const message of this.standing.values()) this.send(message);
    for (const { request } of this.pending.values()) this.send(request);
  }

  /** Rejects with a message for the user. */
  call<C extends Call>(call: C, options: CallOptions = {}): Promise<Ending<C>> {
    return new Promise((resolve, reject) => {
      options.signal?.throwIfAborted();
      const id = ++this.lastId;
      const request: Request = { ...call, id };
      this.pending.set(id, { ...options, request, resolve: (reply) => resolve(reply as Ending<C>), reject });
      options.signal?.addEventListener('abort', () => {
        if (this.pending.delete(id)) this.send({ type: 'cancel', id });
        reject(new UserError('Cancelled.'));
      });
      if (this.child) this.send(request);
      else this.start();
    });
  }

  /** Ends the process, and fails what it has not answered with `message`. */
  stop(message: string): void {
    this.child?.kill();
    this.child = undefined;
    for (const pending of this.pending.values()) pending.reject(new UserError(message));
    this.pending.clear();
  }

  private send(request: Request): void {
    // A send fails only when the process is gone, which its own events report.
    if (this.child?.connected) this.child.send(request, () => undefined);
  }

  private fork(): ChildProcess {
    const child = forkScript(this.host, this.folders);
    child.on('message', (reply: Reply) => {
      if (child === this.child) this.receive(reply);
    });
    child.on('error', (error) => {
      if (child === this.child) this.fail(error.message);
    });
    // Unlike 'exit', this comes after the process's last message.
    child.on('close', (code, signal) => {
      if (child === this.child) this.recover(code, signal);
    });
    return child;
  }

  private receive(reply: Reply): void {
    if (!('id' in reply)) {
      this.onNotice(reply);
    } else if (reply.type === 'passages' || reply.type === 'tuning') {
      this.pending.get(reply.id)?.onInterim?.(reply);
    } else {
      const pending = this.pending.get(reply.id);
      this.pending.delete(reply.id);
      if (reply.type === 'failure') pending?.reject(new UserError(reply.message));
      else pending?.resolve(reply);
    }
  }

  private recover(code: number | null, signal: NodeJS.Signals | null): void {
    if (this.host.needsWasm() || (signal !== 'SIGILL' && code !== WINDOWS_ILLEGAL_INSTRUCTION)) {
      this.fail(
        signal === 'SIGKILL' ? 'it was killed, perhaps for lack of memory' : (signal ?? `exit code ${code ?? 0}`),
      );
      return;
    }
    this.host.log('The native runtime does not run on this processor. Using wasm from now on.');
    this.host.rememberNeedsWasm();
    this.child = undefined;
    this.start();
  }

  private fail(cause: string): void {
    const message = `The engine stopped (${cause}). Nothing is lost, and it restarts when you try again.`;
    this.host.log(message);
    this.stop(message);
    this.onNotice({ type: 'stopped', message });
  }
}
