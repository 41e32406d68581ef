// @ts-check
// The browser's own notification, when it becomes this seat's turn and the player is elsewhere.

import { h } from "../ui/dom.js";
import { useEffect, useState } from "../vendor/preact/hooks.js";

/** @import { Session } from "../client/session.js" */

/** Browsers have neither on plain HTTP, but for this computer's own address. */
const SUPPORTED = "Notification" in globalThis && "serviceWorker" in navigator;
const WORKER = new URL("../notifier.js", import.meta.url).href;

/** @type {Promise<ServiceWorkerRegistration> | undefined} */
let registering;

/** Phones show a notification only through a service worker. */
function registration() {
  // The page requires Trusted Types. This policy can make one URL, and no markup.
  const trusted = () => window.trustedTypes?.createPolicy("notifier", { createScriptURL: () => WORKER });
  registering ??= navigator.serviceWorker.register(trusted()?.createScriptURL("") ?? WORKER);
  return registering;
}

/** @param {Session} session */
const isOn = ({ memory }) => SUPPORTED && Notification.permission === "granted" && memory.get("notify", false);

/** It names no move, since a locked phone shows it to anyone. @param {Session} session */
async function notify({ view, called }) {
  const [worker, tag] = [await registration(), `${view.id}:${view.you}`];
  if (!worker.active) return;
  for (const old of await worker.getNotifications({ tag })) old.close();
  if (called && (document.hidden || !document.hasFocus()))
    await worker.showNotification("Your move", { body: view.name, tag, data: location.href });
}

/** @param {Session} session */
export function useTurnNotifications(session) {
  const { called, view } = session;
  const mine = view.table.waiting_on.find(({ seats }) => seats.includes(view.you ?? ""));
  useEffect(() => {
    session.staysAwake = isOn(session);
    if (session.staysAwake) notify(session);
  }, [called, mine?.prompt]);
}

/** @param {{session: Session}} props */
export function NotifySwitch({ session }) {
  const [state, setState] = useState(isOn(session) ? "on" : "off");
  if (!SUPPORTED) return null;
  async function onclick() {
    const wanted = state !== "on";
    const granted = wanted && (await Notification.requestPermission()) === "granted";
    if (granted) await registration();
    session.memory.set("notify", granted);
    session.staysAwake = granted;
    setState(granted ? "on" : wanted ? "blocked" : "off");
  }
  return h(
    "div.notify",
    h("button.small", { onclick }, state === "on" ? "Stop notifying me" : "Notify me when it is my move"),
    state === "blocked" &&
      h("p.refusal", { role: "alert" }, "Your browser’s settings block notifications from this site."),
  );
}
