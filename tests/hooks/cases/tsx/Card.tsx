import { Fragment, useRef } from "react";

const List = <T,>({ items, show }: { items: T[]; show: (item: T) => JSX.Element }) => (
  <ul>{items.map(show)}</ul>
);

export default function Card() {
  const input = useRef<HTMLInputElement>(null);
  const small = 1 <input.toString().length && /<b>/.test("<b>");
  return (
    <Fragment>
      <input ref={input} onClick={() => alert("}")} hidden={small} />
      <List<string> items={["a"]} show={(item) => <li key={item}>it's {item}</li>} />
    </Fragment>
  );
}
