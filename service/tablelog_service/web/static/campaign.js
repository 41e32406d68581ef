// One campaign, as one link sees it: loads what its pages need, and frames them.

import { read } from "./client/api.js";
import { Catalog } from "./client/catalog.js";
import { Contract } from "./client/contract.js";
import { forgetLinks, hashOf, keepLink } from "./client/links.js";
import { Session } from "./client/session.js";
import { AuditPage } from "./history/audit.js";
import { ReplayPage } from "./history/replay.js";
import { OwnerPage } from "./lobby/owner.js";
import { SeatPage } from "./lobby/invite.js";
import { loadPicture } from "./pictures/picture.js";
import { TablePage } from "./table/page.js";
import { Attempt } from "./ui/attempt.js";
import { h, redraw } from "./ui/dom.js";
import { notice, topBar } from "./ui/frame.js";
import { dotted, ROLES } from "./ui/words.js";

const STATUS = { connecting: "Connecting…", live: "Live", resting: "Resting", reconnecting: "Reconnecting…" };

export async function loadSystem(id) {
  const [{ systems }, catalog, contract, picture] = await Promise.all([
    read("systems"),
    read(`${id}/catalog`),
    read(`${id}/openapi.json`),
    loadPicture(id),
  ]);
  return {
    ...systems.find((each) => each.id === id),
    catalog: new Catalog(catalog),
    contract: new Contract(contract),
    picture,
  };
}

export class Campaign {
  #loading = new Attempt();
  #pages = null;
  #page = null;

  constructor(link) {
    this.link = link;
    this.session = new Session(link, redraw);
    this.#loading.run(() => this.#load());
  }

  async #load() {
    const { link, session } = this;
    await session.open();
    this.system = await loadSystem(link.system);
    const { name, role } = this.#seat;
    if (!this.#isShare)
      keepLink({
        system: link.system,
        id: link.id,
        token: link.token,
        campaign: session.view.name,
        seat: session.view.you,
        name,
        role,
      });
    this.#pages = {
      table: ["Play", new TablePage(this)],
      replay: ["Replay", new ReplayPage(this)],
      audit: ["Audit", new AuditPage(this)],
      seats: session.view.you ? ["My link", new SeatPage(this)] : ["Manage", new OwnerPage(this)],
    };
    if (this.#isShare) delete this.#pages.seats;
    this.go(this.link);
  }

  get #isShare() {
    return this.link.token.startsWith("share_");
  }

  get #seat() {
    const { table, you } = this.session.view;
    return table.seats.find((seat) => seat.id === you) ?? { name: this.#isShare ? "Reader" : "Owner", role: "owner" };
  }

  get title() {
    const { view, called } = this.session;
    return view && dotted(called && "● Your move", this.#seat.name, view.name);
  }

  shows(link) {
    return hashOf(link) === hashOf(this.link);
  }

  go(link) {
    this.link = link;
    if (!this.#pages) return;
    this.#page?.leave?.();
    [, this.#page] = Object.hasOwn(this.#pages, link.page) ? this.#pages[link.page] : this.#pages.table;
    this.#page.enter?.(link);
  }

  close() {
    this.session.close();
    this.#page?.leave?.();
  }

  #failure(problem) {
    const dead = [401, 404].includes(problem.status);
    const forget = () => forgetLinks((kept) => kept.token === this.link.token);
    return notice(
      dead ? "This link does not open a table" : "The table could not be loaded",
      h("p", { role: "alert" }, problem.detail),
      dead && h("p", "Check that the whole link was copied, or ask the campaign’s owner for a new one."),
      dead
        ? h("a.button", { href: "#/", onclick: forget }, "Back to the lobby")
        : h("button", { onclick: () => location.reload() }, "Try again"),
    );
  }

  draw() {
    const { link, session } = this;
    const problem = this.#loading.problem ?? session.problem;
    if (problem) return this.#failure(problem);
    if (!this.#page) return h("p.loading", { role: "status" }, "Setting the table…");
    const { name, role } = this.#seat;
    const tab = ([key, [label, page]]) =>
      h(
        "a",
        {
          href: key === "table" ? hashOf(link) : hashOf(link, key),
          "aria-current": page === this.#page ? "page" : null,
        },
        label,
      );
    return h(
      "div.page.fitted",
      { "data-system": link.system },
      topBar(
        h(
          "div.title",
          h("h1", session.view.name),
          h("p", dotted(ROLES[role] ? `${name} (${ROLES[role]})` : name, this.system.title)),
        ),
        h("nav.tabs", { "aria-label": "Pages" }, Object.entries(this.#pages).map(tab)),
        h(
          "span.connection",
          { role: "status", "aria-label": "Connection", "data-status": session.status },
          h("span", STATUS[session.status]),
        ),
      ),
      h("div.body", { key: link.page }, this.#page.draw()),
    );
  }
}
