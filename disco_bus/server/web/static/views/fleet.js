// The first view. A desk shows all of its panels; a phone shows the one that the address names.

import { html } from "../lib/html.js";
import { useLoad } from "../lib/load.js";
import { useKept, useScrollPlace } from "../lib/place.js";
import { agents } from "../parts/agents.js";
import { attention } from "../parts/attention.js";
import { Problem } from "../parts/basics.js";
import { Chart } from "../parts/chart.js";
import { later } from "../parts/later.js";
import { mail } from "../parts/mail.js";

/** `load(length, previous)` gives `{more, …}`, which `Panel` draws; `first` is the first length. The first has a column to itself. */
const PANELS = [attention, mail, agents, later];
const STEP = 50;

const isSettled = ({ loaded }) => Boolean(loaded.data || loaded.error);

function usePanel(panel) {
  const [length, setLength] = useKept(`length ${panel.name}`, panel.first);
  const loaded = useLoad((previous) => panel.load(length, previous), { needs: [length], everyMs: panel.everyMs ?? 1000 });
  return { ...panel, loaded, lengthen: () => setLength(length + Math.max(STEP, length)) };
}

export function Fleet({ query }) {
  const panels = PANELS.map(usePanel);
  const chosen = panels.find(({ name }) => name === query.get("show")) ?? panels[0];
  const ready = panels.every(isSettled);
  useScrollPlace(`fleet ${chosen.name}`, ready);

  const tab = ({ name, title }) => html`<a href="#/?show=${name}" aria-current=${name === chosen.name ? "true" : null}>${title}</a>`;
  const section = ({ name, title, Panel, loaded, lengthen }) => html`<section id=${name} class=${name === chosen.name ? "chosen" : ""}>
    <h1>${title}</h1><${Problem} of=${loaded} />
    ${loaded.data && html`<${Panel} data=${loaded.data} reload=${loaded.reload} />`}
    ${loaded.data?.more && html`<button onClick=${lengthen}>Show more</button>`}
  </section>`;

  return html`<${Chart} enabled=${isSettled(panels[0])} />
    <nav class="panels" aria-label="Parts of Fleet">${panels.map(tab)}</nav>
    <div class="columns"><div>${section(panels[0])}</div><div>${panels.slice(1).map(section)}</div></div>`;
}
