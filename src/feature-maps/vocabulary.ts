import { WordPiece } from '@huggingface/tokenizers';

/** The encoder's word pieces. The library gives no offsets, so it is asked about one of our tokens at a time. */
export class Vocabulary {
  private readonly ids: Map<string, number>;
  private readonly model: WordPiece;

  /** `listing` holds one piece a line, in the order of the encoder's embeddings. */
  constructor(listing: string) {
    this.ids = new Map(listing.split('\n').map((piece, id) => [piece, id]));
    this.model = new WordPiece({
      type: 'WordPiece',
      vocab: Object.fromEntries(this.ids),
      unk_token: '[UNK]',
      continuing_subword_prefix: '##',
    });
  }

  idOf(piece: string): number {
    return this.ids.get(piece) ?? 0;
  }

  piecesOf(form: string): number[] {
    const whole = this.ids.get(form);
    return whole === undefined ? this.model.encode([form]).map((piece) => this.idOf(piece)) : [whole];
  }
}
