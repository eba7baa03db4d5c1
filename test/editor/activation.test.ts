import { expect, test } from 'vitest';
import { extensionInputs } from '../../scripts/build/extension-inputs';

test('the extension host gets no model, parser or library: only the editor and its messages', async () => {
  const others = (await extensionInputs()).filter((file) => !/^src\/(editor|protocol)\//.test(file));
  expect(others).toEqual(['src/extension.ts']);
});
