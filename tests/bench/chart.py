"""Draws the cost of a move as docs/performance.svg."""

from pathlib import Path

CHART = Path(__file__).parents[2] / "docs" / "performance.svg"
_WIDTH, _LEFT, _LONGEST, _ROW = 640, 120, 430, 26


def draw(groups):
    """`groups` holds, under each title, microseconds by server."""
    scale = _LONGEST / max(cost for costs in groups.values() for cost in costs.values())
    marks, y = [], 0
    for title, costs in groups.items():
        y += _ROW + 4
        marks.append(f'<text x="12" y="{y}" font-weight="bold">{title}</text>')
        for name, cost in costs.items():
            y, length, colour = y + _ROW, round(cost * scale), "#2f6f5e" if name == "Dropleaf" else "#b4b0a6"
            marks += [
                f'<text x="12" y="{y}">{name}</text>',
                f'<rect x="{_LEFT}" y="{y - 14}" width="{length}" height="18" rx="3" fill="{colour}"/>',
                f'<text x="{_LEFT + length + 8}" y="{y}">{cost:,.0f} µs</text>',
            ]
    size = f'width="{_WIDTH}" height="{y + 18}"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="14">'
    lines = [head, '<rect width="100%" height="100%" rx="8" fill="#fff"/>', *marks, "</svg>", ""]
    CHART.write_text("\n".join(lines), encoding="utf-8")
