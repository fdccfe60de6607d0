// The kinds and leaves that can be added.

import { newLeaves, put, subject } from './actions.js';
import { search, toast } from './dialogs.js';
import { byId, h, show } from './dom.js';
import { dragNode } from './drag.js';
import { isEditable, on, state } from './state.js';
import { clipFor, near } from './targets.js';

/** @import {PaletteItem} from './types.js' */

const query = /** @type {HTMLInputElement} */ (byId('search'));

/** Headings for the stock packages. Any other goes by its own name. */
const families = new Map([['ai', 'Lists and resets'], ['bt', 'Trees'], ['fsm', 'Machines'], ['utility', 'Utility'], ['goap', 'Planning'], ['fuzzy', 'Fuzzy'],
  ['learn', 'Learning'], ['components', 'Movement'], ['smartobjects', 'Smart objects'], ['tactics', 'Tactics']]);
const roles = new Map([['node', 'Actions'], ['perception', 'Conditions'], ['factor', 'Factors and curves'], ['targets', 'Targets'], ['points', 'Points']]);

/** @type {Set<string>} */
const closed = new Set();

/** @param {PaletteItem} item */
function headingOf({ family, role }) {
  if (!family) return `The game’s ${roles.get(role)?.toLowerCase()}`;
  return (role === 'node' ? families.get(family) ?? family : roles.get(role)) ?? role;
}

/** @param {PaletteItem} item */
function addToSelection(item) {
  const part = subject();
  const target = part && isEditable() && near(part, clipFor(item));
  if (target) put(target, clipFor(item));
  else toast(`Drag ${item.name} to where it belongs, or select a node that can take it.`);
  byId('stage').focus();
}

/** @param {PaletteItem} item @param {boolean} withSummary */
const chip = (item, withSummary) => h('button', {
  type: 'button', class: 'chip', 'data-role': item.role, 'data-kind': item.name, 'data-holds': Boolean(item.takes?.length), title: item.summary,
  pointerdown: (press) => press.button === 0 && dragNode(press, clipFor(item), { click: () => addToSelection(item) }),
  click: (/** @type {MouseEvent} */ event) => event.detail === 0 && addToSelection(item),
}, h('b', {}, item.name), withSummary && h('small', {}, item.summary));

function matches() {
  const items = (state.view?.palette ?? []).map((item) => ({ label: item.name, note: item.summary, item }));
  return [...search(items, query.value).map(({ item }) => item), ...newLeaves(query.value)];
}

function sections() {
  const items = state.view?.palette ?? [];
  // Within a role, stock kinds come before the game's, and the paradigms before the core's few actions.
  const order = (/** @type {PaletteItem} */ { family, role }) => [...roles.keys()].indexOf(role) + (family ? 0 : 0.5) + (family === 'ai' && role === 'node' ? 0.25 : 0);
  const headings = new Set([...items].sort((a, b) => order(a) - order(b)).map(headingOf));
  return [...headings].map((heading) => h('details', {
    open: !closed.has(heading), toggle: (event) => (event.target.open ? closed.delete(heading) : closed.add(heading)),
  }, h('summary', {}, heading), h('div', { class: 'chips' }, ...items.filter((item) => headingOf(item) === heading).map((item) => chip(item, false)))));
}

function render() {
  show(byId('palette'), [query.value, state.view?.palette], () => (query.value.trim() ? matches().map((item) => chip(item, true)) : sections()));
}

export function startPalette() {
  on(['view'], render);
  query.addEventListener('input', render);
  query.addEventListener('keydown', (event) => {
    const part = subject();
    const first = event.key === 'Enter' && matches().find((item) => part && near(part, clipFor(item)));
    if (!first && event.key !== 'Escape') return;
    if (first) addToSelection(first);
    query.value = '';
    byId('stage').focus();
    render();
  });
}
