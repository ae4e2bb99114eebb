import { withDarkSuits } from "./dom.js";

export function showAlert(title, text) {
  const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("#alert"));
  dialog.querySelector("h2").textContent = title;
  dialog.querySelector("p").replaceChildren(...withDarkSuits(text));
  if (!dialog.open) dialog.showModal();
}

/** Resolves to the dialog's fields, or to null if it is dismissed. */
export async function ask(selector) {
  const dialog = document.querySelector(selector);
  const form = dialog.querySelector("form");
  form.reset();
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((closed) => dialog.addEventListener("close", closed, { once: true }));
  return dialog.returnValue === "yes" ? Object.fromEntries(new FormData(form)) : null;
}
