// @ts-check
// The time, for whatever counts up or down.

import { useEffect, useState } from "../vendor/preact/hooks.js";

/** Now, in milliseconds. While `running`, the component is drawn again each second. */
export function useNow(running = true) {
  const [, setTick] = useState(0);
  useEffect(() => {
    if (!running) return;
    const timer = setInterval(() => setTick(Date.now()), 1000);
    return () => clearInterval(timer);
  }, [running]);
  return Date.now();
}
