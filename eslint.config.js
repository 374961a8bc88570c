import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['.tools/'] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  {
    // The in-page files are joined into one scope, and helpers to a step's code. tsc checks the names that they share.
    files: ['internal/browser/**/*.js', 'internal/stepcode/helpers/*.js', 'internal/script/words/*.js', 'internal/support/inpage.js'],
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
