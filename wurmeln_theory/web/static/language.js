// The reader's language: messages, numbers and the switch. Importing this translates the page's own markup.
//
// Write each message out in double quotes, where it is used, so that `make messages` finds it.

const NAMES = { en: "English", fr: "Français", de: "Deutsch" };
const KEY = "language";

function rememberedChoice() {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null; // storage is blocked
  }
}

const wishes = [new URLSearchParams(location.search).get("lang"), rememberedChoice(), ...navigator.languages];
const wanted = wishes.map((code) => code?.split("-")[0].toLowerCase()).find((code) => Object.hasOwn(NAMES, code));

async function fetchTranslations(code) {
  const response = await fetch(new URL(`../api/messages/${code}`, import.meta.url));
  return response.ok ? response.json() : null;
}

const fetched = wanted && wanted !== "en" ? await fetchTranslations(wanted).catch(() => null) : null;
const translations = new Map(Object.entries(fetched ?? {}));

/** The code of the page's language. It is English if the translations could not be had. */
export const language = fetched ? wanted : "en";

/** Send these with each request, so that the server answers in the same language. */
export const languageHeaders = { "Accept-Language": language };

const fixed = (decimals) => ({ minimumFractionDigits: decimals, maximumFractionDigits: decimals });

export const number = (value, decimals) => value.toLocaleString(language, decimals === undefined ? {} : fixed(decimals));
export const percent = (chance, decimals = 0) => chance.toLocaleString(language, { style: "percent", ...fixed(decimals) });
export const listed = (items) => new Intl.ListFormat(language === "en" ? "en-GB" : language).format(items);

/** A translated message as a list of children, for blanks that are elements. Blanks that are not given stay. */
export function pieces(message, blanks) {
  const filling = (name) => (typeof blanks[name] === "number" ? number(blanks[name]) : (blanks[name] ?? `{${name}}`));
  return message.split(/\{(\w+)\}/).map((piece, place) => (place % 2 ? filling(piece) : piece));
}

/** A message with its blanks filled, as in `_("Seat {seat} wins.", { seat: 2 })`. */
export const _ = (message, blanks = {}) => pieces(translations.get(message)?.[0] ?? message, blanks).join("");

/** The same, for English that has several meanings. */
export const pgettext = (context, message, blanks = {}) =>
  pieces(translations.get(`${context}\x04${message}`)?.[0] ?? message, blanks).join("");

/** The form that goes with `count`, which also fills the blank {count}. */
export function ngettext(singular, plural, count, blanks = {}) {
  const forms = translations.get(singular) ?? [singular, plural];
  const isSingular = new Intl.PluralRules(language).select(count) === "one";
  return pieces(forms.at(isSingular ? 0 : -1), { count, ...blanks }).join("");
}

function switchTo(code) {
  const address = new URL(location);
  address.searchParams.delete("lang");
  try {
    localStorage.setItem(KEY, code);
  } catch {
    address.searchParams.set("lang", code); // storage is blocked, so the address remembers
  }
  history.replaceState(history.state, "", address);
  location.reload();
}

/** A drop-down list of the languages. A choice is remembered, and reloads the page. */
export function languageSwitch() {
  const list = Object.assign(document.createElement("select"), { id: "language" });
  list.setAttribute("aria-label", Object.values(NAMES).join(", "));
  for (const [code, name] of Object.entries(NAMES)) {
    list.add(Object.assign(new Option(name, code, false, code === language), { lang: code }));
  }
  list.onchange = () => switchTo(list.value);
  return list;
}

// `<p data-translate>` has its text translated, and `<nav data-translate="aria-label">` that attribute.
for (const element of document.querySelectorAll("[data-translate]")) {
  const attribute = element.dataset.translate;
  const english = attribute ? element.getAttribute(attribute) : element.textContent;
  const translated = _(english.trim().replace(/\s+/g, " "));
  if (attribute) element.setAttribute(attribute, translated);
  else element.textContent = translated;
}
if (language !== "en") document.documentElement.lang = language;
