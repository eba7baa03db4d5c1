import { expect, test } from 'vitest';
import { check, highlighted, placeOfWords, read, reasonFor, type Case } from './check';

const LINKS = '<a href="/a">One</a> <a href="/b">Two</a> <a href="/c">Three</a>';

const cases: Case[] = [
  [
    'entities, inline elements and omitted end tags',
    ['<h1>A &amp; B</h1><p>Set <code>x &lt; 3</code>,', 'time&shy;<b>out</b><br>now<p>Next'],
    ['heading [A & B]', 'paragraph [A & B] Set ‹x < 3›, timeout now', 'paragraph [A & B] Next'],
  ],
  [
    'the title heads a page with no H1',
    ['<title>Relay</title><h2>Ports</h2>'],
    ['heading [Relay]', 'heading [Relay > Ports]'],
  ],
  ['a head that is never closed', ['<html><head><meta charset=utf-8>', '<p>Text.'], ['paragraph Text.']],
  [
    'menus, scripts and footers',
    [
      '<header><a href="/">Home</a></header><nav>Menu</nav><div class="sidebar">Side</div><style>p {}</style>',
      `<div>${LINKS}</div><script>if (a < b) go()</script><p hidden>Gone</p>`,
      '<p>The relay listens on one port only.</p><button>Copy</button><footer>Legal</footer>',
    ],
    ['paragraph The relay listens on one port only.'],
  ],
  ['only the main part', ['<div>Accept cookies</div><main><p>Text.</p></main>'], ['paragraph Text.']],
  [
    'a section may be called Navigation, and may list links',
    [
      `<p>Some words that come before it, and outweigh it.</p><div class="section" id="navigation"><p>${LINKS}</p></div>`,
    ],
    ['paragraph Some words that come before it, and outweigh it.', 'paragraph One Two Three'],
  ],
  [
    'permalinks, icons, footnote marks and deleted text',
    [
      '<h2>Price<a class="headerlink" href="#p">¶</a></h2>',
      '<p><i aria-hidden="true">info</i><del>10</del><ins>12</ins><sup><a href="#n">1</a></sup>',
    ],
    ['heading [Price]', 'paragraph [Price] 12'],
  ],
  [
    'lists and definitions',
    ['<p>You need:<ul><li>Node<ol><li>version 20</ol><li>Git</ul><dl><dt>port<dd>Where it listens.</dl>'],
    [
      'paragraph You need:',
      'item (You need:) Node',
      'item (Node) version 20',
      'item (You need:) Git',
      'paragraph port',
      'paragraph (port) Where it listens.',
    ],
  ],
  [
    'code, without its line numbers',
    ['<table><tr><td class="linenos"><pre>1', '2</pre><td><pre><span>if</span> a:', '  b</pre></table>'],
    ['code if a:\n  b'],
  ],
  [
    'a header of two rows, and a cell that spans rows',
    [
      '<table><tr><th rowspan=2>Plan<th colspan=2>Price<tr><th>a month<th>a year',
      '<tr><td rowspan=2>Basic<td>5<td>50<tr><td>4<td>40</table>',
    ],
    ['row Plan: Basic | Price a month: 5 | Price a year: 50', 'row Plan: Basic | Price a month: 4 | Price a year: 40'],
  ],
  [
    'headers on the left',
    ['<table><tr><th>Status:<td>Base<tr><th>Port<td>8080</table>'],
    ['row Status: Base', 'row Port: 8080'],
  ],
  [
    'a caption that is not closed',
    ['<table><caption>Ports<tr><th>Name<th>Port<tr><td>web<td>80</table>'],
    ['paragraph Ports', 'row Name: web | Port: 80'],
  ],
  [
    'a table for layout',
    ['<table><tr><td><h2>Ports</h2><p>One.<td><p>Two.</table>'],
    ['heading [Ports]', 'paragraph [Ports] One.', 'paragraph [Ports] Two.'],
  ],
];

test.each(cases)('%s', (_name, source, blocks) => check('a.html', source, blocks));

test('words are placed after entities and tags', async () => {
  const source = '<p>&#x1F600; &eacute;\r\n&lt; <b title="8080">8080</b>';
  const place = placeOfWords(await read('a.html', source), '8080');
  expect([place.line, place.column, highlighted(source, place)]).toEqual([2, 21, '8080']);
});

test('thousands of unclosed tags lose no text, up to a limit', async () => {
  expect((await read('a.html', '<div>a'.repeat(5000))).blocks).toHaveLength(5000);
  expect(await reasonFor('a.html', '<div>'.repeat(10_001))).toContain('nested more than 10000 deep');
});
