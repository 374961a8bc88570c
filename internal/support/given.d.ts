// What support.go writes before words.mjs.
declare const IN_PAGE: string;
declare const WORD_MATCHER_NAMES: string[];
declare const WORD_NAMES: string[];
