import { createHash } from 'node:crypto';
import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
import { UserError } from '../protocol/user-error';
import { packageRoot } from '../runtime/package-root';
import { fromSafetensors, toSafetensors, type StoredMatrix } from './safetensors';

const FORMAT = 1;
const MANIFEST = 'model.json';
const NETWORK = 'network.safetensors';
const ENCODER_FILES = ['vocabulary.txt', 'related.bin', 'skim.onnx', 'read.onnx'] as const;

export type EncoderFiles = Record<(typeof ENCODER_FILES)[number], Buffer>;

const manifest = z.object({
  format: z.literal(FORMAT),
  featureMap: z.literal('contextual'),
  /** The name of each row of A and B. */
  features: z.array(z.string()),
  calibration: z.object({ evidence: z.number(), noAnswer: z.number(), bias: z.number(), threshold: z.number() }),
  sha256: z.record(z.string(), z.string()),
});

export type Calibration = z.infer<typeof manifest>['calibration'];

export interface StoredModel {
  encoder: EncoderFiles;
  /** A, B, and R1, R2 and so on. */
  matrices: Record<string, StoredMatrix>;
  features: string[];
  calibration: Calibration;
}

export const bundledModelFolder = (): string => join(packageRoot(), 'model');

export const sha256 = (bytes: Uint8Array | string): string => createHash('sha256').update(bytes).digest('hex');

function unusable(folder: string, cause: string): UserError {
  const remedy =
    folder === bundledModelFolder() ? 'Install Ask Documents again.' : 'Check the path, or train the model again.';
  return new UserError(`The model in "${folder}" cannot be used: ${cause}. ${remedy}`);
}

function readPart(folder: string, name: string): Promise<Buffer> {
  return readFile(join(folder, name)).catch(() => {
    throw unusable(folder, `${name} is missing or unreadable`);
  });
}

export async function readEncoderFiles(folder: string): Promise<EncoderFiles> {
  const parts = await Promise.all(ENCODER_FILES.map(async (name) => [name, await readPart(folder, name)]));
  return Object.fromEntries(parts) as EncoderFiles;
}

async function readManifest(folder: string): Promise<z.infer<typeof manifest>> {
  const text = (await readPart(folder, MANIFEST)).toString();
  try {
    const json: unknown = JSON.parse(text);
    if (z.object({ format: z.int() }).parse(json).format <= FORMAT) return manifest.parse(json);
  } catch {
    throw unusable(folder, `${MANIFEST} is damaged`);
  }
  throw new UserError(`The model in "${folder}" was made by a newer version. Update Ask Documents to use it.`);
}

/** Differs between any two models, as the manifest holds the checksums of the other files. */
export const modelChecksum = async (folder: string): Promise<string> => sha256(await readPart(folder, MANIFEST));

export async function readModel(folder: string): Promise<StoredModel> {
  const { features, calibration, sha256: checksums } = await readManifest(folder);
  const [encoder, network] = [await readEncoderFiles(folder), await readPart(folder, NETWORK)];
  for (const [name, bytes] of Object.entries({ ...encoder, [NETWORK]: network })) {
    if (sha256(bytes) !== checksums[name]) throw unusable(folder, `${name} is damaged (its checksum is wrong)`);
  }
  return { encoder, matrices: fromSafetensors(network), features, calibration };
}

/** The manifest goes last, so that a write that was cut short is refused by its checksums, never misread. */
export async function writeModel(
  folder: string,
  { encoder, matrices, features, calibration }: StoredModel,
): Promise<void> {
  const files = Object.entries({ ...encoder, [NETWORK]: toSafetensors(matrices) });
  await mkdir(folder, { recursive: true });
  for (const [name, bytes] of files) await writeFileAtomic(join(folder, name), bytes);
  const checksums = Object.fromEntries(files.map(([name, bytes]) => [name, sha256(bytes)]));
  const contents: z.infer<typeof manifest> = {
    format: FORMAT,
    featureMap: 'contextual',
    calibration,
    sha256: checksums,
    features,
  };
  await writeFileAtomic(join(folder, MANIFEST), `${JSON.stringify(contents, null, 2)}\n`);
}
