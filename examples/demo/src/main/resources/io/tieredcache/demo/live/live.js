const TIERS = ['database', 'redis', 'absent', 'local'];
const MARGIN = { left: 44, right: 4, top: 20, bottom: 18 };
const POLL_MILLIS = 400;

const byId = id => document.getElementById(id);
const format = (value, digits = 0) =>
  value.toLocaleString('en', { minimumFractionDigits: digits, maximumFractionDigits: digits });
const sum = (sample, names) => names.reduce((total, name) => total + sample[name], 0);

function show(id, text, alarming = false) {
  byId(id).textContent = text;
  byId(id).classList.toggle('alarm', alarming);
}

function html(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

function svg(tag, attributes, text = '') {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  element.textContent = text;
  return element;
}

// The smallest round step of which four reach the peak.
function gridStep(peak) {
  const least = Math.max(peak / 4, 1);
  const power = 10 ** Math.floor(Math.log10(least));
  return power * [1, 2, 3, 4, 5, 8, 10].find(factor => factor * power >= least);
}

// The stretches of history in which one button's scene played.
function scenes(history) {
  const found = [];
  history.forEach((sample, i) => {
    const before = history[i - 1];
    if (sample.scene === before?.scene && sample.scene !== 'calm') {
      found.at(-1).to = sample.at;
    } else if (sample.scene !== 'calm') {
      found.push({ id: sample.scene, from: (before ?? sample).at, to: sample.at });
    }
  });
  return found;
}

function chart(id, { history, seconds }, series, { stacked = false, named = false } = {}) {
  const { width, height } = byId(id).getBoundingClientRect();
  const now = history.at(-1).at;
  const top = (sample, i) => sum(sample, series.slice(stacked ? 0 : i, i + 1));
  const step = gridStep(Math.max(...history.flatMap(sample => series.map((_, i) => top(sample, i)))));
  const x = at => width - MARGIN.right - ((now - at) / seconds) * (width - MARGIN.left - MARGIN.right);
  const y = value => height - MARGIN.bottom - (value / (4 * step)) * (height - MARGIN.top - MARGIN.bottom);

  const bands = scenes(history).flatMap(({ id, from, to }) => [
    svg('rect', { class: 'scene', x: x(from), width: x(to) - x(from), y: MARGIN.top, height: y(0) - MARGIN.top }),
    svg('text', { class: 'scene-name', x: x(to), y: 13, 'text-anchor': 'end' },
      named && x(to) > 2 * MARGIN.left ? byId(id).firstChild.textContent : ''),
  ]);
  const grid = [0, 1, 2, 3, 4].map(n => n * step).flatMap(value => [
    svg('line', { x1: MARGIN.left, x2: x(now), y1: y(value), y2: y(value) }),
    svg('text', { x: MARGIN.left - 6, y: y(value) + 4, 'text-anchor': 'end' }, format(value)),
  ]);
  const times = [[seconds, 'start'], [seconds / 2, 'middle'], [0, 'end']].map(([ago, anchor]) =>
    svg('text', { x: x(now - ago), y: height - 2, 'text-anchor': anchor }, ago ? `${ago} s ago` : 'now'));
  // The highest layer is drawn first, and the lower ones over it.
  const paths = series.map((name, i) => {
    const points = history.map(sample => `${x(sample.at)},${y(top(sample, i))}`).join(' ');
    return stacked
      ? svg('path', { class: `area ${name}`, d: `M${x(history[0].at)},${y(0)} ${points} ${x(now)},${y(0)}Z` })
      : svg('path', { class: `curve ${name}`, d: `M${points}` });
  }).reverse();
  byId(id).replaceChildren(...bands, ...grid, ...times, ...paths);
}

function showHottest(keys) {
  byId('hottest').replaceChildren(...keys.map(({ key, hits }) => {
    const bar = html('i');
    bar.style.width = `${(100 * hits) / keys[0].hits}%`;
    return html('li', html('b', key), html('span', format(hits)), bar);
  }));
}

function showProduct([{ product, offer }, onB]) {
  show('product-name', product.name);
  show('product-facts',
    `Product ${product.id}, by ${product.brand}. ${format(product.rating.stars, 1)} stars in ${product.rating.reviews} reviews.`);
  show('price-a', format(offer.price, 2));
  show('price-b', format(onB.offer.price, 2));
  byId('skus').replaceChildren(...offer.skus.map(sku =>
    html('div', html('dt', sku.name), html('dd', `${sku.inStock} left`))));
}

function render(state) {
  const sample = state.history.at(-1);
  show('setup', state.setup);
  show('requests', format(sample.requests));
  show('failures', format(state.failures), state.failures > 0);
  show('redis-state', state.redisUp ? 'up' : 'down', !state.redisUp);
  TIERS.forEach(tier => show(tier, `${format((100 * sample[tier]) / (sum(sample, TIERS) || 1), 1)}%`));
  show('queries', format(sample.queries));
  show('p50', format(sample.p50, 1));
  show('p99', format(sample.p99, 1));
  document.querySelectorAll('button').forEach(button => button.setAttribute('aria-pressed', button.id === sample.scene));
  chart('tier-chart', state, TIERS, { stacked: true, named: true });
  chart('query-chart', state, ['queries'], { stacked: true });
  chart('latency-chart', state, ['p50', 'p99']);
  showHottest(state.hottest);
  showProduct(state.favourite);
}

const ask = (path, method) => fetch(path, { method })
  .catch(() => show('setup', 'The demo does not answer. Is scripts/demo still running?', true));

async function poll() {
  const state = await (await ask('state', 'GET'))?.json();
  setTimeout(poll, POLL_MILLIS);
  if (state?.trouble) {
    show('setup', state.trouble, true);
  } else if (state?.history) {
    render(state);
  }
}

document.querySelectorAll('button').forEach(button => {
  button.addEventListener('click', () => ask(`scenes/${button.id}`, 'PUT'));
});
poll();
