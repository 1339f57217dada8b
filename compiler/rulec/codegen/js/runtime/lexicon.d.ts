// The English words that no rule of spelling covers. `support.py` writes their values from `rulec/runtime/lexicon.py`.

export const PLURAL_ENDINGS: ReadonlyMap<string, string>;
export const PLURAL_WORDS: ReadonlyMap<string, string>;
export const UNCHANGING_WORDS: ReadonlySet<string>;
export const UNCHANGING_ENDINGS: ReadonlySet<string>;
export const UNCOUNTED_WORDS: ReadonlySet<string>;
export const PAIRED_WORDS: ReadonlySet<string>;
export const SUITED_WORDS: ReadonlySet<string>;
export const DETERMINERS: ReadonlySet<string>;
export const NUMBER_WORDS: ReadonlySet<string>;
export const AFTER_NOUNS: ReadonlySet<string>;
export const TRAILING_ADJECTIVES: ReadonlySet<string>;
export const ADJECTIVES: ReadonlySet<string>;
export const INITIALISMS: ReadonlySet<string>;
export const SHORT_WORDS: ReadonlySet<string>;
export const ARTICLES_BY_START: ReadonlyMap<string, string>;
