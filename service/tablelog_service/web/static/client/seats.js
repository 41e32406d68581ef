// @ts-check
// Two seats may have one name. The page numbers them, so that no list of seats is ambiguous.

/** @import { Seat, View } from "../types.js" */

/** Names that look alike have the same key. @param {string} name */
export const nameKey = (name) => name.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase();

/** @param {View} view @returns {Seat[]} */
export const seatedAt = (view) => view.table.seats.filter((seat) => !seat.removed);

/** The view with two Adas as "Ada (1)" and "Ada (2)", in the order that they sat down. @param {View} view @returns {View} */
export function withSeatsToldApart(view) {
  const namesakes = Map.groupBy(seatedAt(view), (seat) => nameKey(seat.name));
  const seats = view.table.seats.map((seat) => {
    const alike = namesakes.get(nameKey(seat.name)) ?? [];
    if (seat.removed || alike.length < 2) return seat;
    return { ...seat, name: `${seat.name} (${alike.indexOf(seat) + 1})`, sharedName: seat.name };
  });
  return { ...view, table: { ...view.table, seats } };
}
