"""An SVG bar chart of throughput, with a panel for each file."""

from html import escape

from results import OURS, Result, by_file

WIDTH = 760
MARGIN = 20
BAR_LEFT = 220
LONGEST_BAR = 420
ROW_HEIGHT = 22
STYLE = """
text { font: 13px system-ui, sans-serif; fill: #1f2328 }
.heading { font-weight: 600 }
.note { fill: #59636e }
.name { text-anchor: end }
.ours { fill: #0969da }
.peer { fill: #afb8c1 }
"""


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 10 else f"{value:.1f}"


def label(x: float, y: int, text: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y}" class="{style}">{escape(text)}</text>'


def bar(result: Result, y: int, fastest: float) -> list[str]:
    rate = result.megabytes_per_second
    length = max(1.0, LONGEST_BAR * rate / fastest)
    style = "ours" if result.tool == OURS else "peer"
    return [
        label(BAR_LEFT - 10, y, result.title, "name"),
        f'<rect x="{BAR_LEFT}" y="{y - 12}" width="{length:.1f}" height="15" class="{style}"/>',
        label(BAR_LEFT + length + 8, y, f"{figure(rate)} MB/s"),
    ]


def draw_chart(results: list[Result], machine: str) -> str:
    fastest = max(result.megabytes_per_second for result in results)
    y = 48
    shapes = [
        label(MARGIN, y - 20, "TF-IDF throughput (longer is faster)", "heading"),
        label(MARGIN, y, machine, "note"),
    ]
    for group in by_file(results):
        y += ROW_HEIGHT + 10
        heading = f"{group[0].file}, {figure(group[0].size / 1e6)} MB"
        shapes.append(label(MARGIN, y, heading, "heading"))
        for result in sorted(group, key=lambda result: result.seconds):
            y += ROW_HEIGHT
            shapes += bar(result, y, fastest)
    height = y + MARGIN
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
        f'viewBox="0 0 {WIDTH} {height}" role="img">',
        f"<title>TF-IDF throughput</title><style>{STYLE}</style>",
        # Its own background keeps it legible on a dark page.
        '<rect width="100%" height="100%" rx="6" fill="#fff"/>',
        *shapes,
        "</svg>\n",
    ])
