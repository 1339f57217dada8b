// Builds the elements of tooltips. All text is set as text.

/** @param {string} tag @param {string} className @param {...(Node | string)} children */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** Show one of rulec's messages, with what it quotes in backticks set as code. @param {string} text */
export function sentence(text, className = "") {
  const parts = (text.charAt(0).toUpperCase() + text.slice(1)).split("`");
  return element("div", className, ...parts.map((part, number) => (number % 2 ? element("code", "", part) : part)));
}
