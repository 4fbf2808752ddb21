document.addEventListener("input", () => {
  const [search, ...kinds] = document.querySelectorAll("input");
  const words = search.value.toLowerCase().split(" ");
  for (const article of document.querySelectorAll("article")) {
    const parts = [...article.querySelectorAll("h2, dd")].map((part) => part.textContent);
    const text = parts.join(" ").toLowerCase();
    const isWanted = kinds.some((kind) => kind.checked && article.className === kind.value);
    article.hidden = !isWanted || !words.every((word) => text.includes(word));
  }
});
