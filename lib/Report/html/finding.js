
// One finding's card. `lineAt(file, line)` gives source text, if it was kept.

/** Underlines the word, or the operator, that starts at each column. */
function marked(text, columns) {
  const parts = [];
  let done = 0;
  for (const start of columns.map((column) => column - 1).sort((a, b) => a - b)) {
    const word = start >= done && /^(?:(?:[\w.]|::)+|[^\w\s(]+|\S)/u.exec(text.slice(start));
    if (!word)
      continue;
    parts.push(text.slice(done, start), element('mark', word[0]));
    done = start + word[0].length;
  }
  return [...parts, text.slice(done)];
}

const sourceLine = (classes, gutter, text) =>
    element(`div.line${classes}`, element('span', String(gutter)), element('span', text));

/** A fix as the lines before and after it. */
function fixRows(fix, lineAt) {
  const byLine = new Map();
  for (const edit of fix ?? [])
    byLine.set(placeOf(edit), [...byLine.get(placeOf(edit)) ?? [], edit]);
  return [...byLine.values()].flatMap((edits) => {
    const {file, line} = edits[0];
    const before = lineAt(file, line) ?? '';
    let after = before;
    for (const edit of edits.sort((a, b) => b.column - a.column)) {
      const last = edit.endLine === line ? after : lineAt(file, edit.endLine) ?? '';
      after = after.slice(0, edit.column - 1) + edit.text + last.slice(edit.endColumn - 1);
    }
    return [
      sourceLine('.removed', `${line} \u2212`, before),
      ...after.split(/\r?\n/).map((text) => sourceLine('.added', '+', text)),
    ];
  });
}

function sourceOf(finding, lineAt) {
  const unplaced = new Set(finding.notes);
  const noteRows = (note) => [
    element('div.note', element('b', String(finding.notes.indexOf(note) + 1)),
            unplaced.has(note) && note.file && `${placeOf(note)}: `, note.message),
    ...fixRows(note.fix, lineAt),
  ];
  const rows = [];
  let currentFile = finding.file;
  for (const [file, first, last] of finding.ranges) {
    if (rows.length)
      rows.push(element('div.file', file === currentFile ? '\u22ee' : file));
    currentFile = file;
    for (let line = first; line <= last && lineAt(file, line) !== undefined; ++line) {
      const isHere = (item) => item.file === file && item.line === line;
      const notes = finding.notes.filter(isHere);
      const columns = (isHere(finding) ? [finding] : notes).map((item) => item.column);
      rows.push(sourceLine(isHere(finding) ? '.fault' : notes.length ? '.cause' : '',
                           line, marked(lineAt(file, line), columns)));
      notes.forEach((note) => unplaced.delete(note));
      rows.push(...notes.flatMap(noteRows));
    }
  }
  rows.push(...[...unplaced].flatMap(noteRows));
  if (finding.fix)
    rows.push(element('div.note', 'Safe fix, applied by --fix:'), ...fixRows(finding.fix, lineAt));
  return element('div.source', rows);
}

function verdictOf({verdict, evidence}) {
  const tone = ['confirmed', 'latent', 'refuted'].includes(verdict) ? `.${verdict}` : '';
  return element(`p.verdict${tone}`, element('b', `GPU: ${verdict}`),
                 evidence && ` \u2014 ${evidence}`);
}

function wasteOf({waste, prediction}) {
  if ('splitWarps' in prediction)
    return `${prediction.splitWarps} of ${prediction.warps} warps split`;
  return `${Number(waste.toFixed(1))}\u00d7 the ${'passes' in prediction ? 'passes' : 'sectors'}`;
}

function cardOf(finding, lineAt) {
  const waste = finding.waste > 1 && element('span.badge', wasteOf(finding));
  return element(
      `article.${finding.kind}`,
      element('div.head', element('span.check', finding.check),
              element('code', placeOf(finding)),
              finding.kernel && element('span.faint', `in ${finding.kernel}`), waste),
      element('h3', finding.message),
      finding.verdict && verdictOf(finding.verdict),
      element('div.body', sourceOf(finding, lineAt), witnessOf(finding)));
}
