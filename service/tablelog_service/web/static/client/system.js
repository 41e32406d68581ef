// @ts-check
// What the page needs to know of one game.

import { loadPicture } from "../pictures/picture.js";
import { read } from "./api.js";
import { Catalog } from "./catalog.js";
import { Contract } from "./contract.js";

/** @import { System } from "../types.js" */

/** @param {string} id @returns {Promise<System>} */
export async function loadSystem(id) {
  const [{ systems }, catalog, contract, picture] = await Promise.all([
    read("systems"),
    read(`${id}/catalog`),
    read(`${id}/openapi.json`),
    loadPicture(id),
  ]);
  const about = systems.find((/** @type {System} */ each) => each.id === id);
  return { ...about, catalog: new Catalog(catalog), contract: new Contract(contract), picture };
}
