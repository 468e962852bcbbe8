
// Pictures of a finding's prediction; see docs/predictions.md.

const WARP = 32, SECTOR_BYTES = 32, BANKS = 32, BANK_BYTES = 4;
const CELL = 11, LEFT = 50, GRID = WARP * CELL, TOP = 12;

const range = (count) => Array.from({length: count}, (_, index) => index);
const label = (x, y, text, align = 'start') =>
    shape('text', {x, y, class: align}, text);
const rowLabel = (y, text) => label(LEFT - 5, y + CELL - 3, text, 'end');
const laneMiddle = (lane) => LEFT + lane * CELL + (CELL - 1) / 2;
const box = (x, y, width, height, tone, tip) =>
    shape('rect', {x, y, width, height, class: tone},
          tip && shape('title', {}, tip));
const laneBox = (lane, y, tone, tip) =>
    box(LEFT + lane * CELL, y, CELL - 1, CELL - 1, tone, tip);
const axis = (y) =>
    [0, 8, 16, 24, 31].map((n) => label(laneMiddle(n), y, String(n), 'middle'));

function figure(caption, height, parts, legend) {
  const viewBox = `0 0 ${LEFT + GRID + 10} ${height}`;
  return element(
      'figure', element('figcaption', caption),
      shape('svg', {viewBox, role: 'img', 'aria-label': caption},
            axis(TOP - 4), parts.flat(2)),
      element('div.legend', Object.entries(legend).map(
          ([tone, text]) => element('span', element(`i.${tone}`), text))));
}

/** The block, one warp a row. `describe` gets the count of 'yes' threads. */
function blockFigure(prediction, toneOf, legend, describe) {
  const [x, y, z] = prediction.block ?? [];
  const size = x * y * z;
  if (!(size >= 1 && size <= 1024))
    return null;
  const tones = range(size).map(toneOf);
  const rowOf = (thread) => TOP + Math.floor(thread / WARP) * CELL;
  const cells = tones.map((tone, thread) => laneBox(
      thread % WARP, rowOf(thread), tone,
      `threadIdx (${thread % x}, ${Math.floor(thread / x) % y}, ` +
          `${Math.floor(thread / (x * y))}): ${legend[tone] ?? 'not involved'}`));
  const warps = range(Math.ceil(size / WARP));
  const caption = `${describe(tones.filter((tone) => tone === 'yes').length, size)}` +
      ` Block (${x}, ${y}, ${z})${prediction.blockAssumed ? ', assumed' : ''}.`;
  return figure(caption, TOP + warps.length * CELL,
                [cells, warps.map((w) => rowLabel(rowOf(w * WARP), `warp ${w}`))],
                legend);
}

function threadSetFigure(check, prediction) {
  const example = prediction.threads ? '' : 'For example, ';
  const toneOf = (thread) => (prediction.threads ?? prediction.exampleThreads).some(
      ([first, last]) => first <= thread && thread <= last) ? 'yes' : 'no';
  if (check === 'cuda-warp-unaligned-branch') {
    const where = 'blockIndex' in prediction ? ` in block ${prediction.blockIndex}` : '';
    return blockFigure(
        prediction, toneOf, {yes: 'condition true', no: 'condition false'},
        () => `${prediction.splitWarps} of ${counted(prediction.warps, 'warp')}` +
            ` must run both arms${where}.`);
  }
  if (prediction.effect === 'trip-count')
    return blockFigure(
        prediction, toneOf, {yes: 'reaches it again', no: 'has left the loop'},
        (yes, size) => `${example}${yes} of ${size} threads reach the barrier more often.`);
  const no = check === 'cuda-exit-before-barrier' ? 'has returned' : 'skips it';
  return blockFigure(prediction, toneOf, {yes: 'reaches the barrier', no},
                     (yes, size) => `${example}${yes} of ${size} threads reach the barrier.`);
}

function raceFigure(prediction) {
  const {earlierThread, laterThread} = prediction;
  const [later, , earlier] = (prediction.effect ?? 'access--access').split('-');
  return blockFigure(
      prediction,
      (thread) => ({[earlierThread]: 'yes', [laterThread]: 'bad'})[thread] ?? 'idle',
      {yes: `earlier ${earlier}`, bad: `later ${later}`},
      () => `Threads ${earlierThread} and ${laterThread} share ` +
          `${prediction.element ?? 'an element'}.`);
}

function maskFigure({mask, lanes}) {
  const has = (bits, lane) => (bits >>> lane) & 1;
  const row = (y, name, own, other) => [
    rowLabel(y, name),
    range(WARP).map((lane) => laneBox(
        lane, y, !has(own, lane) ? 'idle' : has(other, lane) ? 'yes' : 'bad',
        `lane ${lane}`)),
  ];
  return figure(
      `The mask 0x${(mask >>> 0).toString(16)} and the lanes that are present.`,
      TOP + 2 * CELL + 2,
      [row(TOP, 'mask', mask, lanes), row(TOP + CELL + 2, 'present', lanes, mask)],
      {yes: 'in both', bad: 'in only one'});
}

/** Maps each unit of memory that the warp touches to its lanes, in order. */
function unitsTouched({laneOffsets, accessBytes}, unitBytes) {
  const units = new Map();
  laneOffsets.forEach((offset, lane) => {
    if (offset === null)
      return;
    const end = offset + Math.min(accessBytes ?? 4, 256);
    for (let unit = Math.floor(offset / unitBytes); unit * unitBytes < end; ++unit)
      units.set(unit, [...units.get(unit) ?? [], lane]);
  });
  return [...units].sort(([a], [b]) => a - b);
}

const TARGET_Y = TOP + CELL + 38;
const link = (lane, x) =>
    shape('line', {x1: laneMiddle(lane), y1: TOP + CELL, x2: x, y2: TARGET_Y});
const laneRow = (offsets) => [
  rowLabel(TOP, 'lanes'),
  offsets.map((offset, lane) => laneBox(
      lane, TOP, offset === null ? 'idle' : 'yes',
      `lane ${lane}: ${offset === null ? 'inactive' : `byte ${offset}`}`)),
];

function sectorFigure(prediction) {
  const {laneOffsets, accessBytes = 4, sectors, idealSectors, strideBytes} = prediction;
  const touched = unitsTouched(prediction, SECTOR_BYTES);
  const width = Math.min(GRID / touched.length, 4 * CELL);
  // A sector stands upright, one unit of height a byte.
  const columns = touched.map(([sector, lanes], index) => {
    const x = LEFT + index * width, base = sector * SECTOR_BYTES;
    const used = lanes.map((lane) => {
      const first = Math.max(laneOffsets[lane] - base, 0);
      const end = Math.min(laneOffsets[lane] + accessBytes - base, SECTOR_BYTES);
      return box(x, TARGET_Y + first, width * 0.9, end - first, 'yes');
    });
    return [
      box(x, TARGET_Y, width * 0.9, SECTOR_BYTES, 'no',
          `bytes ${base} to ${base + SECTOR_BYTES - 1}`),
      ...used, ...lanes.map((lane) => link(lane, x + width * 0.45)),
    ];
  });
  const stride = strideBytes ? ` Lanes are ${counted(strideBytes, 'byte')} apart.` : '';
  return figure(
      `One warp's ${prediction.access ?? 'access'} touches ${sectors} sectors of 32 bytes; ` +
          `${idealSectors} would do.${stride}`,
      TARGET_Y + SECTOR_BYTES + 2,
      [laneRow(laneOffsets), rowLabel(TARGET_Y + 10, 'sectors'), columns],
      {yes: 'bytes used', no: 'bytes moved for nothing'});
}

function bankFigure(prediction) {
  const {laneOffsets, passes, idealPasses} = prediction;
  const queues = range(BANKS).map(() => []);
  for (const [word, lanes] of unitsTouched(prediction, BANK_BYTES))
    queues[(word % BANKS + BANKS) % BANKS].push(lanes);
  const depth = Math.max(1, ...queues.map((queue) => queue.length));
  const step = Math.min(CELL, 96 / depth), bottom = TARGET_Y + depth * step;
  const columns = queues.map((queue, bank) => [
    box(LEFT + bank * CELL, TARGET_Y, CELL - 1, depth * step, 'idle', `bank ${bank}`),
    ...queue.flatMap((lanes, turn) => [
      box(LEFT + bank * CELL, TARGET_Y + turn * step, CELL - 1, step * 0.8,
          turn < idealPasses ? 'yes' : 'bad', `bank ${bank}: lane ${lanes.join(', ')}`),
      ...lanes.map((lane) => link(lane, laneMiddle(bank))),
    ]),
  ]);
  return figure(
      `One warp's ${prediction.access ?? 'access'} takes ` +
          `${counted(passes, 'pass', 'passes')} through the 32 banks; ${idealPasses} would do.`,
      bottom + 12,
      [laneRow(laneOffsets), rowLabel(TARGET_Y, 'banks'), columns, axis(bottom + 10)],
      {yes: 'served at once', bad: 'waits for another pass'});
}

/** Null where the prediction has nothing to draw. */
function witnessOf({check, prediction}) {
  const has = (...names) => names.every((name) => Number.isFinite(prediction[name]));
  if (prediction.laneOffsets?.length === WARP) {
    if (has('passes', 'idealPasses'))
      return bankFigure(prediction);
    if (has('sectors', 'idealSectors'))
      return sectorFigure(prediction);
  }
  if (has('mask', 'lanes'))
    return maskFigure(prediction);
  if (has('earlierThread', 'laterThread'))
    return raceFigure(prediction);
  const threads = prediction.threads ?? prediction.exampleThreads;
  return Array.isArray(threads) ? threadSetFigure(check, prediction) : null;
}
