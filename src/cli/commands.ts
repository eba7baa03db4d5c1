import { checkQuestion } from '../answer/ask';
import { Engine } from '../engine/engine';
import { UsageError } from '../protocol/user-error';
import { trainModel, type TrainOptions } from '../training/train-model';
import { readBatch } from './batch';
import { printable, renderReport, renderResult, toJson } from './render';

interface FolderOptions {
  json?: boolean;
  store?: string;
}

interface AskOptions extends FolderOptions {
  batch?: string;
  model?: string;
  top: number;
}

export function warn(message: string): void {
  console.error(printable(message));
}

export async function askCommand(
  folder: string,
  question: string | undefined,
  { batch, json, model, store, top }: AskOptions,
): Promise<void> {
  if ((question === undefined) === (batch === undefined)) {
    throw new UsageError(
      'Give either a question in quotes or --batch FILE.jsonl, as in: askdocs ask docs "default port"',
    );
  }
  if (question !== undefined) checkQuestion(question);
  const questions = batch === undefined ? [{ id: undefined, question: question ?? '' }] : await readBatch(batch);
  const engine = await Engine.open([folder], { model, store, warn });
  const { memories, skipped } = await engine.status();
  if (memories && skipped.length)
    warn(`Files skipped: ${skipped.length}. "askdocs index" lists them with the reasons.`);
  for (const { id, question: asked } of questions) {
    const result = await engine.ask(asked, { top });
    console.log(json || batch !== undefined ? toJson({ id, ...result }) : renderResult(result));
  }
}

export async function indexCommand(folder: string, { json, store }: FolderOptions): Promise<void> {
  const report = await (await Engine.open([folder], { store, warn })).status();
  console.log(json ? toJson(report) : renderReport(report));
  if (!report.files) warn('No documents were found. Choose a folder with .md, .rst or .txt files.');
}

export async function trainCommand(options: TrainOptions): Promise<void> {
  console.log(toJson(await trainModel(options, warn)));
}
