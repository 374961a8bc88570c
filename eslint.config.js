import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['.tools/'] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  {
    // The in-page files are joined into one scope, and so are the words that act. tsc checks the names that they share.
    files: ['internal/browser/**/*.js', 'internal/acting/words/*.js', 'internal/script/words/*.js', 'internal/support/inpage.js'],
    languageOptions: { sourceType: 'script' },
    rules: { 'no-undef': 'off', 'no-unused-vars': ['error', { vars: 'local' }] },
  },
  {
    // A step file declares functions for the library to call, all with the same parameters.
    files: ['**/testdata/**/*.js'],
    languageOptions: { sourceType: 'script' },
    rules: { 'no-unused-vars': ['error', { vars: 'local', args: 'none' }] },
  },
];
