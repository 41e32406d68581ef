// @ts-check
// A short way to write Preact elements with no build step.

import { createElement } from "../vendor/preact/preact.js";

/**
 * @import { ComponentType, VNode } from "../vendor/preact/preact.js"
 * @import { GameData, Markup } from "../types.js"
 */

/**
 * A component, with its props.
 * @template Props
 * @overload
 * @param {ComponentType<Props>} component
 * @param {(NoInfer<Props> & { key?: unknown }) | null} [props]
 * @param {...Markup} children
 * @returns {VNode}
 */
/**
 * An element: `h("p.note", {title: "…"}, "text", [more])`. The props may be left out. Besides Preact's they take
 * `class`, as an object of flags, and `vars`, for CSS variables.
 * @overload
 * @param {string} selector
 * @param {...(Markup | Record<string, unknown>)} children
 * @returns {VNode}
 */
/**
 * @param {string | ComponentType<GameData>} selector
 * @param {...GameData} children
 */
export function h(selector, ...children) {
  const given = children[0]?.constructor === Object ? children.shift() : {};
  if (typeof selector !== "string") return createElement(selector, given, ...children);
  const { class: flags = {}, vars, ...props } = given;
  const [name, ...classes] = selector.split(".");
  classes.push(...Object.keys(flags).filter((each) => flags[each]));
  const style = vars && Object.fromEntries(Object.entries(vars).map(([each, to]) => [`--${each}`, to]));
  return createElement(name, { ...props, class: classes.join(" ") || null, ...(style && { style }) }, ...children);
}
