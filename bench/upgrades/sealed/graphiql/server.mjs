// A small library API, with GraphiQL in front of it in its default configuration.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { json } from "node:stream/consumers";

const [release, folder, port] = process.argv.slice(2);
const { buildSchema, graphql } = createRequire(resolve(folder, "index.js"))("graphql");

const schema = buildSchema(`
  "A title that the library holds."
  type Book {
    id: ID!
    "The name on the cover."
    title: String!
    "When it was first printed."
    year: Int
  }
  type Query {
    "Every book, oldest entry first."
    books: [Book!]!
    "One book by its id."
    book(id: ID!): Book
    "Who is asking, from the x-user header."
    viewer: String
  }
  type Mutation {
    addBook(title: String!, year: Int): Book!
  }
`);
const books = [
  { id: "1", title: "Middlemarch", year: 1871 },
  { id: "2", title: "Dracula", year: 1897 },
];
const rootValue = {
  books: () => books,
  book: ({ id }) => books.find((book) => book.id === id),
  viewer: (_, request) => request.headers["x-user"] ?? "anonymous",
  addBook(book) {
    books.push({ id: String(books.length + 1), ...book });
    return books.at(-1);
  },
};

const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>GraphiQL</title>
<link rel="stylesheet" href="/graphiql.css">
<body style="margin: 0">
<div id="graphiql" style="height: 100vh"></div>
<script src="/react.js"></script>
<script src="/react-dom.js"></script>
<script src="/graphiql.js"></script>
<script>
  const fetcher = GraphiQL.createFetcher({ url: "/graphql", enableIncrementalDelivery: false });
  ReactDOM.render(React.createElement(GraphiQL, { fetcher }), document.getElementById("graphiql"));
</script>`;
const read = (path) => readFileSync(resolve(folder, "node_modules", path));
const [script, style] = {
  old: ["graphiql.min.js", "graphiql.min.css"],
  new: ["dist/index.umd.js", "dist/style.css"],
}[release];
const files = new Map([
  ["/", ["text/html", page]],
  ["/react.js", ["text/javascript", read("react/umd/react.production.min.js")]],
  ["/react-dom.js", ["text/javascript", read("react-dom/umd/react-dom.production.min.js")]],
  ["/graphiql.js", ["text/javascript", read(`graphiql/${script}`)]],
  ["/graphiql.css", ["text/css", read(`graphiql/${style}`)]],
]);

async function answer(request) {
  if (request.url !== "/graphql") return files.get(request.url);
  const { query, variables, operationName } = await json(request);
  const result = await graphql({
    schema,
    rootValue,
    source: query,
    contextValue: request,
    variableValues: variables,
    operationName,
  });
  return ["application/json", JSON.stringify(result)];
}

createServer(async (request, response) => {
  try {
    const found = await answer(request);
    if (!found) response.writeHead(404).end();
    else response.writeHead(200, { "content-type": `${found[0]}; charset=utf-8` }).end(found[1]);
  } catch (error) {
    response.writeHead(400).end(error.message);
  }
}).listen(Number(port), "127.0.0.1");
