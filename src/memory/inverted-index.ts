/** Terms with a weight each: how often they occur in a key, or how much they count in a question. */
export type WeightedTerms = ReadonlyMap<string, number>;

export interface Hit<T> {
  item: T;
  score: number;
}

// BM25. Passages are cut to similar sizes, so length is discounted less than is usual.
const SATURATION = 1.2;
const LENGTH_DISCOUNT = 0.5;

interface Entry<T> {
  item: T;
  terms: string[];
  length: number;
}

/** Finds the items whose keys share a term with a query, scored by BM25. */
export class InvertedIndex<T> {
  private readonly postings = new Map<string, Map<Entry<T>, number>>();
  private readonly entries = new Map<T, Entry<T>>();
  private totalLength = 0;

  add(item: T, key: WeightedTerms): void {
    this.remove(item);
    const entry = { item, terms: [...key.keys()], length: key.size };
    for (const [term, count] of key) {
      const posting = this.postings.get(term) ?? new Map<Entry<T>, number>();
      this.postings.set(term, posting.set(entry, count));
    }
    this.entries.set(item, entry);
    this.totalLength += entry.length;
  }

  remove(item: T): void {
    const entry = this.entries.get(item);
    if (!entry) return;
    for (const term of entry.terms) {
      const posting = this.postings.get(term);
      posting?.delete(entry);
      if (!posting?.size) this.postings.delete(term);
    }
    this.entries.delete(item);
    this.totalLength -= entry.length;
  }

  /** The number of keys that hold the term. */
  frequency(term: string): number {
    return this.postings.get(term)?.size ?? 0;
  }

  /** Inverse document frequency. */
  rarity(term: string): number {
    const frequency = this.frequency(term);
    return Math.log(1 + (this.entries.size - frequency + 0.5) / (frequency + 0.5));
  }

  /**
   * Every item that holds a term of the query, in no particular order. Each part of the query lists terms that may
   * stand for one another, and an item gets the score of the best one that it holds.
   */
  search(query: Iterable<WeightedTerms>): Hit<T>[] {
    const scores = new Map<Entry<T>, number>();
    const meanLength = this.totalLength / this.entries.size;
    for (const alternatives of query) {
      const best = new Map<Entry<T>, number>();
      for (const [term, weight] of alternatives) {
        const worth = weight * this.rarity(term) * (SATURATION + 1);
        for (const [entry, count] of this.postings.get(term) ?? []) {
          const damping = SATURATION * (1 - LENGTH_DISCOUNT + (LENGTH_DISCOUNT * entry.length) / meanLength);
          best.set(entry, Math.max(best.get(entry) ?? 0, (worth * count) / (count + damping)));
        }
      }
      for (const [entry, score] of best) scores.set(entry, (scores.get(entry) ?? 0) + score);
    }
    return Array.from(scores, ([{ item }, score]) => ({ item, score }));
  }
}
