"""Charts a campaign's tracks, as one token knows them. Needs `pip install httpx matplotlib`.

Usage: TABLELOG_TOKEN=… python chart_tracks.py http://127.0.0.1:8000/v1/mu/campaigns/ID chart.png [hope doom …]
"""

import os
import sys
from collections import defaultdict

import httpx
from matplotlib import rcParams
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

rcParams["text.parse_math"] = False  # A name may hold dollar signs.


def chart(answer):
    """One panel for each track, with a line for each character."""
    tracks = defaultdict(list)
    for series in answer["series"]:
        tracks[series["label"]].append(series)
    figure = Figure(figsize=(9, 2.5 * len(tracks)), layout="constrained")
    panels = figure.subplots(len(tracks), sharex=True, squeeze=False)[:, 0]
    for panel, (label, lines) in zip(panels, tracks.items(), strict=True):
        for series in lines:
            versions, values = ([point[key] for point in series["points"]] for key in ("version", "value"))
            panel.step([*versions, answer["version"]], [*values, values[-1]], where="post")
        panel.set_ylabel(label)
        panel.yaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        if lines[0]["character"]:
            panel.legend(panel.lines, [series["name"] for series in lines], loc="upper left", bbox_to_anchor=(1, 1))
    panels[-1].set_xlabel("Version")
    return figure


def main(campaign, file, *tracks):
    headers = {"Authorization": f"Bearer {os.environ['TABLELOG_TOKEN']}"}
    reply = httpx.get(f"{campaign.rstrip('/')}/series", params={"track": tracks}, headers=headers, timeout=120)
    if reply.is_error:
        sys.exit(reply.json()["detail"])
    if not reply.json()["series"]:
        sys.exit("This token knows of no such track yet.")
    chart(reply.json()).savefig(file)


if __name__ == "__main__":
    if len(sys.argv) < 3 or "TABLELOG_TOKEN" not in os.environ:
        sys.exit(__doc__)
    main(*sys.argv[1:])
