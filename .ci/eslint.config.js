import js from '@eslint/js';
import globals from 'globals';

const asMarkup = 'Names from files must stay text; build elements with h and svg.';

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: 'error',
      'no-eval': 'error',
      'no-implied-eval': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      'no-restricted-properties': ['error', ...['innerHTML', 'outerHTML', 'insertAdjacentHTML', 'setHTMLUnsafe', 'createContextualFragment']
        .map((property) => ({ property, message: asMarkup }))],
    },
  },
];
