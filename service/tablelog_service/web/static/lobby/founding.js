// @ts-check
// What creating and importing share: a server may want its API key for both.

import { Problem } from "../client/api.js";
import { postForTokens } from "../client/tokens.js";
import { textField } from "../forms/fields.js";
import { useState } from "../vendor/preact/hooks.js";
import { faultsAt, refuseIfAny } from "./forms.js";

/**
 * @import { Options } from "../client/api.js"
 * @import { Schemas } from "../types.js"
 */

/** The pointer of the key's faults. */
export const API_KEY = "/api-key";

/** The key is asked for once the server has wanted it, and is never stored. @param {string} id */
export function useFounding(id) {
  const [key, setKey] = useState(/** @type {string | null} */ (null));
  return {
    /** @param {string} path @param {Options} options @returns {Promise<Schemas["Created"]>} */
    async post(path, options) {
      try {
        return await postForTokens(path, { ...options, token: key?.trim() });
      } catch (problem) {
        if (problem instanceof Problem && problem.status === 401) {
          setKey(key ?? "");
          const detail = key ? problem.detail : "This server asks for its API key. Whoever runs it has the key.";
          refuseIfAny([{ pointer: API_KEY, detail }]);
        }
        throw problem;
      }
    },
    /** @param {Problem | null} problem */
    keyField: (problem) =>
      key !== null &&
      textField({
        id,
        label: "API key",
        type: "password",
        value: key,
        set: setKey,
        faults: faultsAt(problem, API_KEY),
      }),
  };
}
