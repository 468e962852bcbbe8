
// The page: totals, filters, and cards, which are made only as they are needed.

const CARDS_AT_A_TIME = 20, NO_VERDICT = 'no verdict';
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId('data').textContent);

const sources = new Map();
for (const [file, first, text] of data.sources) {
  const lines = sources.get(file) ?? new Map();
  text.split('\n').forEach((line, index) => lines.set(first + index, line));
  sources.set(file, lines);
}
const lineAt = (file, line) => sources.get(file)?.get(line);

const checks = new Map(data.checks.map((check) => [check.name, check]));
for (const finding of data.findings) {
  if (!checks.has(finding.check))
    checks.set(finding.check, {name: finding.check, kind: 'other', summary: ''});
  finding.kind = checks.get(finding.check).kind;
  finding.outcome = finding.verdict?.verdict ?? NO_VERDICT;
  finding.words = [placeOf(finding), finding.check, finding.kernel, finding.message]
      .join(' ').toLowerCase();
}
// A row of zero would claim that the check ran, and it may have been off.
for (const name of [...checks.keys()])
  if (!data.findings.some((finding) => finding.check === name))
    checks.delete(name);

/** `path` is a file, or a folder with its slash, or empty. */
const chosen = {check: '', path: ''};
let matches = [];

function countBy(items, keyOf) {
  const counts = new Map();
  for (const key of items.map(keyOf))
    counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

function chooser(button, name, value) {
  button.onclick = () => {
    chosen[name] = value;
    update();
    scrollTo(0, 0);
  };
  return button;
}

function totalRow(tone, text, count, most, name, value) {
  const row = element(`button.row${tone}`, element('span', text), element('b', number(count)));
  const isChosen = chosen[name] === value;
  row.style.setProperty('--share', `${100 * count / Math.max(most, 1)}%`);
  row.setAttribute('aria-pressed', isChosen);
  row.disabled = count === 0 && !isChosen;
  return chooser(row, name, isChosen ? '' : value);
}

function showChecks(findings) {
  const counts = countBy(findings, (finding) => finding.check);
  const most = Math.max(...counts.values());
  let kind;
  byId('checks').replaceChildren(...[...checks.values()].flatMap((check) => {
    const heading = check.kind === kind ? [] : [element('h2', kind = check.kind)];
    const row = totalRow(`.${check.kind}`, check.name, counts.get(check.name) ?? 0,
                         most, 'check', check.name);
    row.title = check.summary;
    return [...heading, row];
  }));
}

function showFolders(findings) {
  const segments = (path) => path.match(/\/?[^/]+\/?/g) ?? [];
  const childrenOf = (folder) => [...countBy(
      findings.filter(({file}) => file.startsWith(folder)),
      ({file}) => segments(file.slice(folder.length))[0] ?? '')];
  let folder = chosen.path.slice(0, chosen.path.lastIndexOf('/') + 1);
  let children = childrenOf(folder);
  // A folder that holds only another says nothing.
  while (children.length === 1 && children[0][0].endsWith('/'))
    children = childrenOf(folder += children[0][0]);
  children.sort(([, a], [, b]) => b - a);
  let prefix = '';
  byId('path').replaceChildren(...folder ? ['', ...segments(folder)].map(
      (name) => chooser(element('button', name || './'), 'path', prefix += name)) : []);
  byId('folders').replaceChildren(...children.map(
      ([name, count]) => totalRow('', name, count, children[0][1], 'path', folder + name)));
}

function showCards(count) {
  const list = byId('findings');
  for (const finding of matches.slice(list.childElementCount).slice(0, count))
    list.append(cardOf(finding, lineAt));
  byId('more').hidden = list.childElementCount >= matches.length;
}

function update() {
  const words = byId('search').value.toLowerCase().split(/\s+/);
  const kind = byId('kind').value, outcome = byId('verdict').value;
  const {check, path} = chosen;
  const inPath = ({file}) => /^$|\/$/.test(path) ? file.startsWith(path) : file === path;
  const inCheck = (finding) => !check || finding.check === check;
  const wanted = data.findings.filter((finding) =>
      (!kind || finding.kind === kind) && (!outcome || finding.outcome === outcome) &&
      words.every((word) => finding.words.includes(word)));
  matches = wanted.filter(inPath).filter(inCheck);
  showChecks(wanted.filter(inPath));
  showFolders(wanted.filter(inCheck));
  byId('folders').parentNode.hidden = !data.findings.length;
  const all = counted(data.findings.length, 'finding');
  byId('count').value =
      matches.length === data.findings.length ? all : `${number(matches.length)} of ${all}`;
  byId('findings').replaceChildren();
  showCards(CARDS_AT_A_TIME);
}

function showTotals() {
  const kinds = countBy(data.findings, (finding) => finding.kind);
  const total = (tone, value, text) => element(`span${tone}`, element('b', value), text);
  for (const kind of ['correctness', 'performance']) {
    const count = kinds.get(kind) ?? 0;
    byId('totals').append(total(count ? `.${kind}` : '', number(count), ` ${kind}`));
  }
  for (const noun of ['kernels', 'files']) {
    const tally = data.coverage[noun];
    const states = ['analysed', 'partial', 'lost'];
    const all = tally.analysed + tally.partial + tally.lost;
    byId('totals').append(
        total('', `${number(tally.analysed)} of ${number(all)}`, ` ${noun} analysed`));
    const bars = states.filter((state) => tally[state]).map((state) => {
      const bar = element(`i.${state}`);
      bar.style.flex = tally[state];
      return bar;
    });
    const counts = states.map((state) => `${number(tally[state])} ${state}`);
    byId('coverage').append(element('p', `${noun}: ${counts.join(', ')}`),
                            element('div.meter', bars));
  }
}

function showNotice(tone, title, items, textOf) {
  if (!items.length)
    return;
  const list = element('ul', items.map(
      (item) => element('li', element('code', placeOf(item)), ` ${textOf(item)}`)));
  byId('notices').append(element(`details.${tone}`, element('summary', title), list));
}

function showContext() {
  const {coverage: {gaps}, measured} = data;
  const about = [...data.remarks, `Made by cuda-tidy ${data.version}.`];
  showNotice('partial', `Not fully analysed: ${counted(gaps.length, 'place')}`, gaps,
             (gap) => gap.message);
  if (measured) {
    about.unshift(`Verdicts from ${measured.gpu}, driver ${measured.driver}, nvcc ${measured.nvcc}.`);
    showNotice('missed', `Seen on the GPU and not reported: ${counted(measured.missed.length, 'fault')}`,
               measured.missed, (fault) => `${fault.evidence} [${fault.check}]`);
    byId('verdict').hidden = false;
    for (const [outcome, count] of countBy(data.findings, (finding) => finding.outcome))
      byId('verdict').add(new Option(`${outcome} (${number(count)})`, outcome));
  }
  byId('about').append(...about.map((text) => element('p.faint', text)));
}

byId('filters').oninput = update;
byId('clear').onclick = () => {
  chosen.check = chosen.path = '';
  for (const id of ['search', 'kind', 'verdict'])
    byId(id).value = '';
  update();
};
byId('more').onclick = () => showCards(CARDS_AT_A_TIME);
new IntersectionObserver((changes) => {
  if (changes.some((change) => change.isIntersecting))
    showCards(CARDS_AT_A_TIME);
}, {rootMargin: '600px'}).observe(byId('more'));
addEventListener('beforeprint', () => {
  showCards(Infinity);
  document.querySelectorAll('details').forEach((notice) => notice.open = true);
});

showTotals();
showContext();
update();
