"""Says how ECharts is to draw a chart. A pack's words go only where ECharts shows them as plain text."""

from typing import Any

from rulec.editing.trials.charts import Chart, Column

Options = dict[str, Any]
_COLOURS = [f"var(--series-{number})" for number in range(1, 13)]
_MUTED = {"color": "var(--muted)", "fontSize": 11}
_LINE = {"lineStyle": {"color": "var(--line)"}}
_MOST_LABELLED, _MOST_LABELLED_CELLS = 9, 12
_HEIGHT, _ROW_HEIGHT, _TALLEST = 210, 24, 3000


def height_of(chart: Chart) -> int:
    if chart.kind == "bars":
        return _ROW_HEIGHT * len(chart.labels) + 12
    if chart.kind == "heatmap":
        return min(_ROW_HEIGHT * len(chart.columns) + 50, _TALLEST)
    return _HEIGHT + (30 if _has_legend(chart) else 0)


def options_of(chart: Chart) -> Options:
    """The chart is drawn as SVG, so its colours can be the page's own, which follow light and dark."""
    options: Options = {
        "animation": False,
        "color": _COLOURS,
        "textStyle": {"fontFamily": "Roboto, sans-serif"},
        "grid": {"left": 4, "right": 12, "top": 44 if _has_legend(chart) else 18, "bottom": 4},
        "tooltip": {
            "trigger": "item" if chart.kind == "heatmap" else "axis",
            "confine": True,
            "className": "trial-tooltip",
            "axisPointer": {"type": "none"},
        },
        "legend": {
            "show": _has_legend(chart),
            "type": "scroll",
            "top": 0,
            "selectedMode": False,
            "itemGap": 14,
            "itemWidth": 14,
            "itemHeight": 8,
            "textStyle": _MUTED,
            "pageTextStyle": _MUTED,
        },
    }
    names, figures = _names(chart.labels, chart.axis), _figures(chart)
    if chart.kind == "heatmap":
        rows: Options = _names(tuple(column.name for column in chart.columns), chart.across) | {
            "inverse": True,
            "nameGap": 34,
        }
        rows["axisLabel"] |= {"width": 150, "overflow": "truncate"}
        return options | {"xAxis": names, "yAxis": rows, "series": [_cells(chart)]}
    series = [_series(chart, column) for column in chart.columns]
    if chart.kind == "bars":
        names |= {
            "name": "",
            "inverse": True,
            "axisLabel": _MUTED | {"interval": 0, "width": 190, "overflow": "truncate"},
        }
        grid = {"left": 4, "right": 96, "top": 6, "bottom": 6}
        return options | {
            "grid": grid,
            "xAxis": figures | {"show": False, "max": "dataMax"},
            "yAxis": names,
            "series": series,
        }
    return options | {"xAxis": names, "yAxis": figures, "series": series}


def _name(chart: Chart, column: Column) -> str:
    return f"{chart.across} {column.name}".strip()


def _has_legend(chart: Chart) -> bool:
    return chart.kind == "shares" or chart.kind == "lines" and bool(chart.across)


def _names(labels: tuple[str, ...], title: str) -> Options:
    return {
        "type": "category",
        "data": list(labels),
        "name": title,
        "nameLocation": "middle",
        "nameGap": 26,
        "nameTextStyle": _MUTED,
        "axisLabel": _MUTED | {"hideOverlap": True},
        "axisLine": _LINE,
        "axisTick": {"show": False},
    }


def _figures(chart: Chart) -> Options:
    return {
        "type": "value",
        "max": 100 if chart.kind == "shares" else None,
        "splitNumber": 4,
        "interval": 25 if chart.kind == "shares" else None,
        "axisLabel": _MUTED | {"formatter": "{value}%" if chart.is_chance else "{value}"},
        "splitLine": _LINE,
    }


def _series(chart: Chart, column: Column) -> Options:
    is_sideways = chart.kind == "bars"
    is_labelled = is_sideways or len(chart.columns) == 1 and len(chart.labels) <= _MOST_LABELLED
    return {
        "type": "line" if chart.kind == "lines" else "bar",
        "name": _name(chart, column),
        "stack": "all" if chart.kind == "shares" else None,
        "dimensions": [{"name": "place", "type": "ordinal"}, "figure", {"name": "words", "type": "ordinal"}],
        "encode": {"x": int(is_sideways), "y": int(not is_sideways), "tooltip": [2]},
        "data": [[place, *pair] for place, pair in enumerate(zip(column.numbers, column.words, strict=True))],
        "label": _MUTED | {"show": is_labelled, "position": "right" if is_sideways else "top", "formatter": "{@[2]}"},
        "barMaxWidth": 16 if is_sideways else 44,
        "symbol": "circle",
        "symbolSize": 6,
        "emphasis": {"disabled": True},
    }


def _cells(chart: Chart) -> Options:
    numbers = [number for column in chart.columns for number in column.numbers if number is not None]
    low, high = min(numbers, default=0), max(numbers, default=0)
    cells = []
    for row, column in enumerate(chart.columns):
        for place, (number, words) in enumerate(zip(column.numbers, column.words, strict=True)):
            share = 0 if number is None else 4 + 46 * (number - low) / (high - low or 1)
            colour = f"color-mix(in srgb, var(--accent) {share:.0f}%, var(--paper))"
            name = f"{chart.axis} {chart.labels[place]}, {_name(chart, column)}"
            cells.append({"name": name, "value": [place, row, words], "itemStyle": {"color": colour}})
    is_labelled = len(chart.labels) <= _MOST_LABELLED_CELLS
    return {
        "type": "heatmap",
        "dimensions": [{"name": name, "type": "ordinal"} for name in ("place", "row", "words")],
        "encode": {"x": 0, "y": 1, "tooltip": [2]},
        "data": cells,
        "label": {"show": is_labelled, "color": "var(--ink)", "fontSize": 9, "formatter": "{@[2]}"},
        "itemStyle": {"borderColor": "var(--paper)", "borderWidth": 1},
        "emphasis": {"disabled": True},
    }
