// Markdown becomes elements straight from its tokens. No string is ever parsed as HTML, so none needs cleaning.
import cjkFriendly from "../../vendor/marked-cjk-friendly/index.js";
import { Marked } from "../../vendor/marked/marked.esm.js";
import { h, html, useMemo } from "./preact.js";

const SAFE_LINK = /^(https?:\/\/|mailto:|tel:)/i;
// A bare address must not run on into the Chinese that follows it.
const BARE_ADDRESS = /^[!-~]+/;

const marked = new Marked({ breaks: true }, cjkFriendly());
marked.use({
  tokenizer: {
    // Returning false hands over to marked's own rule; undefined leaves the text alone.
    // A single tilde is a range, as in 90~120.
    del: (source) => (source.startsWith("~~") ? false : undefined),
    url(source) {
      return Object.getPrototypeOf(this).url.call(this, BARE_ADDRESS.exec(source)?.[0] ?? "");
    },
  },
});

/** Draws tokens until it has spent its allowance of characters, so that half-typed markup never shows. */
class Pen {
  constructor(allowance) {
    this.allowance = allowance;
  }

  write(text) {
    const characters = [...text].slice(0, this.allowance);
    this.allowance -= characters.length;
    return characters.join("");
  }

  each(items, draw) {
    return items.map((item, index) => (this.allowance > 0 ? draw(item, items[index - 1]) : null));
  }

  all(tokens) {
    return this.each(tokens, (token, previous) => this.one(token, previous));
  }

  one(token, previous) {
    switch (token.type) {
      case "space":
      case "def":
        return null;
      case "paragraph":
        return h("p", null, this.all(token.tokens));
      case "heading":
        return h("h3", null, this.all(token.tokens));
      case "em":
        // The stars in 5mg*2*3 multiply.
        if (/^\d/.test(token.text) && /\S$/.test(previous?.raw ?? "")) return this.write(token.raw);
        return h("em", null, this.all(token.tokens));
      case "blockquote":
      case "strong":
      case "del":
        return h(token.type, null, this.all(token.tokens));
      case "br":
      case "hr":
        return h(token.type);
      case "codespan":
        return h("code", null, this.write(token.text));
      case "code":
        return h("pre", null, h("code", null, this.write(token.text)));
      case "list":
        return this.list(token);
      case "table":
        return this.table(token);
      case "link":
        if (!SAFE_LINK.test(token.href)) return this.all(token.tokens);
        return h("a", { href: token.href, target: "_blank", rel: "noopener noreferrer" }, this.all(token.tokens));
      case "html":
        return /^<br\s*\/?>$/i.test(token.raw) ? h("br") : this.write(token.raw);
      case "text":
        return token.tokens ? this.all(token.tokens) : this.write(token.text);
      default:
        // An image is among these: loading one would tell a stranger's server what was said.
        return this.write(token.text ?? token.raw);
    }
  }

  list({ ordered, start, items }) {
    const entries = this.each(items, (item) => h("li", null, this.all(item.tokens)));
    return ordered ? h("ol", { start }, entries) : h("ul", null, entries);
  }

  table({ header, rows }) {
    const row = (tag, cells) =>
      h(
        "tr",
        null,
        this.each(cells, (cell) => h(tag, null, this.all(cell.tokens))),
      );
    return html`<div class="prose-table" tabindex="0">
      <table>
        <thead>${row("th", header)}</thead>
        <tbody>${this.each(rows, (cells) => row("td", cells))}</tbody>
      </table>
    </div>`;
  }
}

/** Shows the first `length` visible characters of `text`, or all of it. */
export function Markdown({ text, length = Infinity, class: extra = "" }) {
  const tokens = useMemo(() => marked.lexer(text), [text]);
  return useMemo(() => html`<div class="prose ${extra}">${new Pen(length).all(tokens)}</div>`, [tokens, length]);
}
