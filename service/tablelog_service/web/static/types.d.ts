// The contract's types, under the names that the page uses. `make lint` generates "tablelog-contract".

import type { components } from "tablelog-contract";
import type { Catalog } from "./client/catalog.js";
import type { Contract } from "./client/contract.js";
import type { Session } from "./client/session.js";
import type { Moves } from "./table/moves.js";
import type { ComponentChildren } from "./vendor/preact/preact.js";

export type Schemas = components["schemas"];
export type Markup = ComponentChildren;

/** A part of a reply whose shape is one game's own. Only that game's picture may rely on it. */
// biome-ignore lint/suspicious/noExplicitAny: the rest of the page serves any game, installed ones included
export type GameData = any;

// These have one shape in every game but for the game's own part, so any game's will do as the pattern.
export type Command = { type: string; [field: string]: GameData };
export type Action = Omit<Schemas["CthuluAction"], "command"> & { command: Command };
export type View<Game = GameData> = Omit<Schemas["CthuluView"], "game"> & { game: Game };
export type ShownEvent = Omit<Schemas["CthuluShownEvent"], "data"> & { data: Command };
export type Entry = Omit<Schemas["CthuluShownEntry"], "events"> & { events: ShownEvent[] };
export type Update = Pick<Schemas["CthuluUpdate"], "changes"> & { entry: Entry; view?: View; actions?: Action[] };

export type Input = Action["inputs"][string];
export type Option = Schemas["Option"];
export type Waiting = Schemas["Waiting"];
/** Where seats share a name, the page numbers their `name`s, and `sharedName` is the one that was typed. */
export type Seat = Schemas["Seat"] & { sharedName?: string };
export type Fault = Schemas["Fault"];

/** What an address names. */
export interface Link {
  system: string;
  id: string;
  token: string;
  page?: string;
  version?: number | null;
}

export type System = Schemas["System"] & { catalog: Catalog; contract: Contract; picture: PictureModule };

/** What every page of a campaign is given. */
export interface PageProps {
  link: Link;
  system: System;
  session: Session;
}

/** What a picture draws. */
export interface Scene<Game = GameData> {
  view: View<Game>;
  game: Game;
  catalog: Catalog;
  role: Schemas["Role"] | "owner";
  /** The name of a character, a seat or a catalog entry. */
  name(id: string): string;
  knows(id: string): boolean;
  /** The newest events in force, oldest first. */
  events: (ShownEvent & { time: string })[];
  /** The time of the drawing, in milliseconds. In a replay, that of the version. */
  now: number;
  actions: Action[];
  /** Whether the game's characters can be saved to a file. */
  travels: boolean;
  /** Null in a replay. */
  moves: Moves | null;
}

/** `games/<system>.js`. docs/adding-a-game.md describes each export. */
export interface PictureModule {
  draw(scene: Scene): Markup;
  styles?: URL;
  piece?(option: Option, pointer: string, catalog: Catalog): Markup;
  facts?(scene: Scene, waiting: Waiting): Markup;
  isPlayedOnTable?(action: Action): boolean;
  isAlarming?(event: ShownEvent): boolean;
}

declare global {
  interface Window {
    /** Not in every browser, and not yet in TypeScript's own types. */
    trustedTypes?: {
      createPolicy<Rules>(name: string, rules: Rules): { createScriptURL(input: string): string };
    };
  }
}
