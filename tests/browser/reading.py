"""Reading what a page shows."""


def ids(page):
    return page.locator("article header strong").all_text_contents()


def rows(scope):
    """The text of each cell of the tables in `scope`, row by row."""
    read = "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
    return scope.locator("tbody tr").evaluate_all(read)


def side(scope, name):
    """The reference or the hypothesis, put together again from its columns."""
    return "".join(scope.locator(f".{name}").all_text_contents())


def errors(scope):
    """The letters drawn under each wrong word, and the text marked in it."""
    read = """columns => columns.map(column => [
        column.dataset.letters,
        ...[...column.querySelectorAll("mark")].map(mark => mark.textContent),
    ])"""
    return [tuple(error) for error in scope.locator(".column:has(mark)").evaluate_all(read)]


def card(page, title):
    return page.locator(".card", has=page.get_by_role("heading", name=title))


def centre(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2
