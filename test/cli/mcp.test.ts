import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { describe, expect, onTestFinished, test } from 'vitest';
import { folderWith, writeFiles } from '../fixtures';
import { askdocs, CLI, expectRefusal, linesOf, MCP_SESSION, newUser, QUESTION, SERVER } from './askdocs';

async function connect(folder) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp', folder], env: newUser() }),
  );
  onTestFinished(() => client.close());
  const call = (args) => client.callTool({ name: 'ask_documents', arguments: args });
  return { client, call, ask: async (question) => (await call({ question })).content[0].text };
}

describe('askdocs mcp', () => {
  test('its one tool gives a cited answer or "not found", and follows edits', async () => {
    const folder = folderWith({ 'ref/a.md': SERVER });
    const { client, ask } = await connect(folder);
    expect((await client.listTools()).tools).toMatchObject([
      { name: 'ask_documents', inputSchema: { required: ['question'] }, annotations: { readOnlyHint: true } },
    ]);
    const [found, absent] = await Promise.all([ask(QUESTION), ask('who won the 1998 world cup')]);
    expect(found).toMatch(/^Answer: 72000 .*\nSource: ref\/a\.md:5 \(Server > keepAliveTimeout\)\n> Default: 72000/);
    expect(absent).toMatch(/^Not found in these documents/);

    writeFiles(folder, { 'ref/a.md': SERVER.replace('`72000` (72', '`45000` (45') });
    await expect.poll(() => ask(QUESTION), { timeout: 60_000, interval: 200 }).toMatch(/^Answer: 45000/);
  });

  test('a bad call is an error with its cause, and the server goes on', async () => {
    const { call, ask } = await connect(folderWith({ 'a.md': SERVER }));
    const refusal = (message) => ({ isError: true, content: [{ text: expect.stringMatching(message) }] });
    expect(await call({ question: ' ' })).toMatchObject(refusal(/question is empty/));
    expect(await call({})).toMatchObject(refusal(/question/));
    expect(await ask(QUESTION)).toMatch(/^Answer: 72000/);
  });

  test('when its input ends, it answers what it was asked and exits', () => {
    const input = `not JSON\n${MCP_SESSION}`;
    const { status, stdout, stderr } = askdocs(['mcp', folderWith({ 'a.md': SERVER })], {}, { input });
    const replies = linesOf(stdout);
    expect([status, replies.map(({ id }) => id)]).toEqual([0, [1, 2]]);
    expect(replies[1].result.content[0].text).toMatch(/^Answer: 72000/);
    expect(stderr).toMatch(/^askdocs: A message was passed over: .*\n$/);
  });

  test('a missing folder is refused at the start', () => {
    expectRefusal(askdocs(['mcp', join(folderWith(), 'absent')]), 2, /does not exist/);
  });
});
