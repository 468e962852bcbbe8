'use strict';

// All data reaches the page through these, as text nodes and never as markup.

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes))
    node.setAttribute(name, value);
  for (const child of children.flat())
    if (child)
      node.append(child);
  return node;
}

/** `name` is a tag with any classes, as in "div.line.fault". */
function element(name, ...children) {
  const [tag, ...classes] = name.split('.');
  const attributes = classes.length ? {class: classes.join(' ')} : {};
  return filled(document.createElement(tag), attributes, children);
}

function shape(tag, attributes, ...children) {
  const node = document.createElementNS('http://www.w3.org/2000/svg', tag);
  return filled(node, attributes, children);
}

const number = (value) => value.toLocaleString('en');
const counted = (count, noun, plural = noun + 's') =>
    `${number(count)} ${count === 1 ? noun : plural}`;
const placeOf = (item) => item.line ? `${item.file}:${item.line}` : item.file;
