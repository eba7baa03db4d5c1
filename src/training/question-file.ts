import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import { messageOf, UsageError } from '../protocol/user-error';
import { decode } from '../workspace/read-document';

/** Reads a JSON Lines file, naming the first bad line. */
export async function readJsonLines<T>(path: string, schema: z.ZodType<T>): Promise<T[]> {
  const text = await readFile(path)
    .then(decode)
    .catch((error: unknown) => {
      throw new UsageError(
        `"${path}" cannot be read as UTF-8 text (${messageOf(error)}). Check the path and the file.`,
      );
    });
  return text.split(/\r\n?|\n/).flatMap((line, i) => {
    if (!line.trim()) return [];
    try {
      return [schema.parse(JSON.parse(line))];
    } catch (error) {
      const issue = error instanceof z.ZodError ? error.issues[0] : undefined;
      const cause = issue
        ? [...issue.path.map(String), issue.message].join(': ')
        : 'Each line must hold one JSON object.';
      throw new UsageError(`${path}, line ${i + 1}: ${cause}`);
    }
  });
}

const lines = z.object({ file: z.string(), line: z.int().positive(), endLine: z.int().positive() });

export const labelledLine = z.object({
  id: z.string(),
  question: z.string().trim().min(1),
  answers: z.array(z.string()).default([]),
  evidence: z.array(lines),
  via: z.array(lines).default([]),
});

export type LabelledLines = z.infer<typeof lines>;
