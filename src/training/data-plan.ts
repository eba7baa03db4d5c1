import { createHash } from 'node:crypto';
import type { LabelledQuestion } from './collection';

// The network must learn how far the encoder can be trusted on documents that it has never seen. So the encoder is
// tuned on one part of the data, and the network is trained and calibrated on the other.

/** The workspaces that the encoder is not tuned on. */
export const UNSEEN_BY_ENCODER = ['clef-handbook', 'mkdocs', 'vite'];

/** One in twenty of the reading questions is kept from the encoder too. */
export const isKeptForNetwork = ({ id }: LabelledQuestion): boolean =>
  createHash('sha256').update(id).digest().readUInt16BE() % 20 === 0;
