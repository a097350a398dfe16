import MarkdownIt from "markdown-it";
import { useMemo } from "preact/hooks";

// With HTML and images off, a text can neither run anything nor make its readers fetch anything.
const markdown = new MarkdownIt({ html: false, breaks: true }).disable("image");

markdown.core.ruler.push("fit_the_page", ({ tokens }) => {
  for (const token of tokens.flatMap((block) => [block, ...(block.children ?? [])])) {
    if (token.type === "link_open") token.attrs?.push(["target", "_blank"], ["rel", "noopener noreferrer"]);
    // The page's policy allows no style attributes, which is how a column is aligned.
    for (const attribute of token.attrs ?? []) if (attribute[0] === "style") attribute[0] = "data-style";
  }
});

export function Markdown({ text }: { text: string }) {
  const html = useMemo(() => markdown.render(text), [text]);
  return <div class="markdown" dangerouslySetInnerHTML={{ __html: html }} />;
}
