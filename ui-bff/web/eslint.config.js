import js from '@eslint/js';
import hooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

const untranslated = 'Put text in src/i18n/messages, in both languages.';

export default defineConfig(
  { ignores: ['src/gen', 'test-results'] },
  js.configs.recommended,
  typescript.configs.strictTypeChecked,
  { files: ['src/**'], extends: [hooks.configs.flat.recommended] },
  {
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      'no-restricted-syntax': [
        'error',
        { selector: 'JSXText[value=/[A-Za-z]{2}/]', message: untranslated },
        {
          selector:
            'JSXAttribute[name.name=/^(title|label|aria-label|description|extra)$/] > Literal[value=/[A-Za-z]/]',
          message: untranslated,
        },
        { selector: 'JSXAttribute[name.name="dangerouslySetInnerHTML"]', message: "Users' text stays text." },
      ],
    },
  },
);
