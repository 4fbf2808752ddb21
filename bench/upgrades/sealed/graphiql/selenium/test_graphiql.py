import json
from urllib.request import urlopen

from pages import Docs, History, Workbench


def test_query_with_variables(driver, base_url):
    bench = Workbench(driver).open(base_url)
    bench.write_query("query One($id: ID!) { book(id: $id) { title year } }")
    bench.write_variables('{"id": "2"}')
    bench.run()
    bench.wait_text(bench.RESULT, '"title": "Dracula"')
    assert "Middlemarch" not in bench.visible(bench.RESULT).text


def test_mutation_adds_a_book(driver, base_url):
    bench = Workbench(driver).open(base_url)
    bench.write_query('mutation { addBook(title: "Kim", year: 1901) { year } }')
    bench.run()
    bench.wait_text(bench.RESULT, '"year": 1901')
    assert not driver.find_elements(*bench.OPERATIONS)
    with urlopen(f"{base_url}/graphql", b'{"query": "{ books { title } }"}') as response:
        assert {"title": "Kim"} in json.load(response)["data"]["books"]


def test_prettify_then_run(driver, base_url):
    bench = Workbench(driver).open(base_url)
    bench.write_query("{books{year}}")
    bench.click(bench.PRETTIFY)
    bench.wait_text(bench.QUERY, "books {")
    assert bench.query_lines()[:5] == ["{", "  books {", "    year", "  }", "}"]
    bench.run()
    bench.wait_text(bench.RESULT, "1871")


def test_history_restores_a_query(driver, base_url):
    bench = Workbench(driver).open(base_url)
    bench.write_query("query Titles { books { title } }")
    bench.run()
    bench.wait_text(bench.RESULT, "Middlemarch")
    bench.write_query("{ viewer }")
    history = History(driver).open()
    history.restore("Titles")
    bench.wait_text(bench.QUERY, "query Titles")
    history.close()


def test_docs_describe_a_type(driver, base_url):
    Workbench(driver).open(base_url)
    docs = Docs(driver).open()
    docs.follow("Query")
    docs.follow("Book")
    assert docs.visible(docs.DESCRIPTION).text == "A title that the library holds."
    assert docs.texts(docs.FIELDS) == ["id", "title", "year"]
    docs.click(docs.BACK)
    docs.wait_text(docs.TITLE, "Query")
    assert docs.texts(docs.FIELDS) == ["books", "book", "viewer"]
