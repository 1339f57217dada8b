"""Fills in a form of the playable page, as a GM would."""


def fill_form(form, fields, inputs, types):
    nodes = form.locator(":scope > .fields > *")
    for at, field in enumerate(fields):
        if field["name"] in inputs:
            _fill(nodes.nth(at), types[field["type"]], inputs[field["name"]], types)


def _fill(node, type_, typed, types):
    kind, is_optional = type_["kind"], type_.get("optional")
    if kind == "choice" or kind == "bool" and is_optional:
        labels = dict(zip(type_.get("members", ()), type_.get("labels") or type_.get("members", ()), strict=True))
        node.locator("select").first.select_option(label={**labels, None: "None", True: "Yes", False: "No"}[typed])
    elif kind == "bool":
        node.get_by_role("switch").set_checked(typed)
    elif kind not in ("list", "record"):
        node.locator("input").first.fill(typed or "")
    elif type_.get("rows"):
        labels = {None: "None"} | {row["value"]: row["label"] for row in type_["rows"]}
        node.locator("select").first.select_option(label="Something else…" if type(typed) is dict else labels[typed])
        if type(typed) is dict:
            fill_form(node.locator("fieldset").first, type_["fields"], typed, types)
    elif is_optional:
        node.get_by_role("switch").first.set_checked(typed is not None)
        if typed is not None:
            _fill(node.locator("fieldset").first, type_ | {"optional": False}, typed, types)
    elif kind == "record":
        fill_form(node, type_["fields"], typed, types)
    else:
        _fill_list(node, types[type_["item"]], typed, types)


def _fill_list(node, item_type, items, types):
    rows = node.locator(":scope > .items > .item")
    while rows.count():
        rows.last.locator(":scope > button").click()
    for item in items:
        node.locator(":scope > .add").click()
        _fill(rows.last.locator(":scope > :first-child"), item_type, item, types)
